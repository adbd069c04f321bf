import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  logLevel: 'warn',
  plugins: [
    {
      // Vite lists the licences of the code that it bundles, but not a typeface's.
      name: 'typeface-licence',
      generateBundle(): void {
        this.emitFile({
          type: 'asset',
          fileName: 'licence-inter.txt',
          source: readFileSync(here('../node_modules/@fontsource-variable/inter/LICENSE')),
        });
      },
    },
  ],
  build: {
    outDir: here('../dist/console'),
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: [
        here('index.html'),
        here('chat/index.html'),
        here('guest/index.html'),
        here('guest/embed.ts'),
        here('staff/index.html'),
      ],
      // Shops' pages name it.
      output: { entryFileNames: ({ name }) => (name === 'embed' ? 'embed.js' : 'assets/[name]-[hash].js') },
      // Libraries mark their files "use client", which means nothing without a server renderer.
      onLog: (level, log, show) => (log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : show(level, log)),
    },
  },
});
