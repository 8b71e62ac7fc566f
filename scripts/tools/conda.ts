import { join } from 'node:path';
import { run } from '../support/run.ts';
import { cacheFolder, fillCache } from './cache.ts';
import type { Source } from './tool.ts';

const ENTRY = 'conda';
const RUST_VERSION = '1.96.0';
const PACKAGES = [
  `rust=${RUST_VERSION}`,
  `rust-std-wasm32-unknown-unknown=${RUST_VERSION}`,
  'wasm-pack',
  'binaryen',
];
const PROGRAM_FOLDERS = process.platform === 'win32' ? ['.', 'Library/bin', 'Scripts', 'bin'] : ['bin'];

/** Rust, wasm-pack and wasm-opt in one prefix, for machines that reach package registries only. */
export const condaForge: Source = {
  needs: 'micromamba',
  cache: { entry: ENTRY, programFolders: PROGRAM_FOLDERS.map((folder) => join(cacheFolder(ENTRY), folder)) },
  description: `from conda-forge, into ${cacheFolder(ENTRY)} (about 2 GB, once)`,
  install: () =>
    fillCache(ENTRY, (prefix) =>
      run(
        'micromamba',
        ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...PACKAGES],
        {
          timeoutMinutes: 30,
        },
      ),
    ),
};
