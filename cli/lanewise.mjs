#!/usr/bin/env node
import { existsSync } from 'node:fs';

const bundle = new URL('dist/main.js', import.meta.url);
if (existsSync(bundle)) {
  await import(bundle.href);
} else {
  console.error('Lanewise is not built yet: run `npm run build` in its folder.');
  process.exitCode = 1;
}
