// node scripts/shopify-schema.mjs admin_2026-10.json.gz: turns Shopify's introspection result into the tests' schema.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { buildClientSchema, printSchema } from 'graphql';

const [source] = process.argv.slice(2);
const withoutProse = (name, value) =>
  name === 'description' ? null : name === 'deprecationReason' && value !== null ? 'No longer supported' : value;
const { data } = JSON.parse(gunzipSync(readFileSync(source)).toString(), withoutProse);
const target = new URL(`../test/fixtures/shopify/${basename(source).replace('.json', '.graphql')}`, import.meta.url);
writeFileSync(target, gzipSync(printSchema(buildClientSchema(data)), { level: 9 }));
