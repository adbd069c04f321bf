import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { buildSchema, execute, parse, validate } from 'graphql';
import { startFaultyServer } from './faulty-server.ts';
import { Store } from './shopify-store.ts';

const VERSION = '2026-10';
const SECRET = 'shpss_s3cret';

export const SCHEMA = buildSchema(
  gunzipSync(readFileSync(new URL(`../fixtures/shopify/admin_${VERSION}.graphql.gz`, import.meta.url))).toString(),
  { assumeValid: true },
);

/** At its dearest: a point for each object, and a connection times its size. Shopify refuses more than 1,000. */
export function costOf({ selectionSet, arguments: given = [], name }) {
  if (!selectionSet || name?.value === 'pageInfo') return 0;
  const inside = selectionSet.selections.reduce((total, field) => total + costOf(field), 0);
  const first = given.find((argument) => argument.name.value === 'first');
  return first ? 2 + Number(first.value.value) * inside : 1 + inside;
}

/** Shopify's Admin API over HTTP. Each request is validated against the published schema, and then executed on it. */
export async function startShopify() {
  const store = new Store();
  const faults = [];
  const operations = [];
  const tokens = [];
  let granted = 0;

  function grant(form) {
    if (form.get('grant_type') !== 'client_credentials' || form.get('client_secret') !== SECRET)
      return { status: 400, body: {} };
    tokens.push(`shpat_${++granted}`);
    return { body: { access_token: tokens.at(-1), scope: store.scopes.join(), expires_in: 86_399 } };
  }

  const server = await startFaultyServer(async ({ url, headers, body }) => {
    if (url.pathname === '/admin/oauth/access_token') return grant(new URLSearchParams(body));
    if (url.pathname !== `/admin/api/${VERSION}/graphql.json`) return { status: 404, body: { errors: 'Not Found' } };
    if (!tokens.includes(headers['x-shopify-access-token'])) return { status: 401, body: { errors: 'Invalid token' } };
    const { query, variables: variableValues } = JSON.parse(body);
    const document = parse(query);
    const name = document.definitions[0].name.value;
    operations.push(name);
    const at = faults.findIndex((one) => one.name === name);
    const { fault } = faults.splice(at, at < 0 ? 0 : 1)[0] ?? {};
    if (fault === 'fail') return { status: 503, body: `Unavailable: ${body}` };
    if (typeof fault === 'object') return { body: fault };
    const errors = validate(SCHEMA, document);
    const result =
      errors.length > 0
        ? { errors }
        : await execute({ schema: SCHEMA, document, variableValues, rootValue: store.root });
    return fault === 'commit_then_fail' ? { status: 504, body: '<html>' } : { body: result };
  });

  return {
    store,
    operations,
    close: server.close,
    env: {
      SHOPIFY_STORE: 'example.myshopify.com',
      SHOPIFY_CLIENT_ID: 'client',
      SHOPIFY_CLIENT_SECRET: SECRET,
      SHOPIFY_BASE_URL: server.url,
    },
    grants: () => granted,
    clearFaults: () => void faults.splice(0),
    revokeTokens: () => void tokens.splice(0),
    /** For the next operation of that name: "fail", "commit_then_fail", or a body to answer with. */
    failNext: (name, ...next) => void faults.push(...next.map((fault) => ({ name, fault }))),
    webhook(topic, payload, secret = SECRET) {
      const body = Buffer.from(JSON.stringify(payload));
      const signature = createHmac('sha256', secret).update(body).digest('base64');
      return { body, headers: { 'x-shopify-topic': topic, 'x-shopify-hmac-sha256': signature } };
    },
  };
}
