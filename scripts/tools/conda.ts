import { join } from 'node:path';
import { run } from '../support/run.ts';
import { cacheFolder, fillCache } from './cache.ts';
import type { Source } from './tool.ts';

const RUST_VERSION = '1.96.0';
const PROGRAM_FOLDERS = process.platform === 'win32' ? ['.', 'Library/bin', 'Scripts', 'bin'] : ['bin'];

function condaForge(entry: string, packages: string[], size: string): Source {
  const options = ['--override-channels', '-c', 'conda-forge'];
  return {
    needs: 'micromamba',
    cache: { entry, programFolders: PROGRAM_FOLDERS.map((folder) => join(cacheFolder(entry), folder)) },
    description: `from conda-forge, into ${cacheFolder(entry)} (about ${size}, once)`,
    install: () =>
      fillCache(entry, (prefix) =>
        run('micromamba', ['create', '-qy', '-p', prefix, ...options, ...packages], { timeoutMinutes: 30 }),
      ),
  };
}

/** For machines on which rustup cannot add the target. */
export const condaRust = condaForge(
  'conda',
  [`rust=${RUST_VERSION}`, `rust-std-wasm32-unknown-unknown=${RUST_VERSION}`],
  '2 GB',
);

/** A prefix of their own, so that they do not bring a second Rust onto PATH. */
export const condaWasmTools = condaForge('conda-wasm', ['wasm-pack', 'binaryen'], '65 MB');
