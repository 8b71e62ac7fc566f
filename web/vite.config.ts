import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig, type Plugin } from 'vitest/config';

const serviceWorker: Plugin = {
  name: 'service-worker',
  enforce: 'post',
  generateBundle(_, bundle) {
    const files = JSON.stringify(['./', ...Object.keys(bundle).filter((name) => name.startsWith('assets/'))]);
    const version = createHash('sha256').update(files).digest('hex').slice(0, 12);
    const source = `const FILES = ${files};\nconst VERSION = '${version}';\n${readFileSync(`${import.meta.dirname}/service-worker.js`, 'utf8')}`;
    this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
  },
};

/** Adds the one-file build to the site, in place of a second index. */
const asOneFile: Plugin = {
  name: 'as-one-file',
  enforce: 'post',
  generateBundle(_, bundle) {
    const page = bundle['index.html'];
    if (page?.type !== 'asset') return;
    delete bundle['index.html'];
    this.emitFile({ type: 'asset', fileName: 'lanewise.html', source: page.source });
  },
};

export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  // Relative addresses let the site work from any folder of any static host.
  base: './',
  plugins: [react(), mode === 'offline' ? [viteSingleFile(), asOneFile] : serviceWorker],
  build: { emptyOutDir: mode !== 'offline' },
  test: { include: ['src/**/*.test.ts'] },
}));
