import { existsSync, readFileSync } from 'node:fs';
import { outputOf, run } from '../support/run.ts';
import { condaRust } from './conda.ts';
import type { Tool } from './tool.ts';
import { isAtLeast } from './version.ts';

const TARGET = 'wasm32-unknown-unknown';
const minimumVersion = readFileSync('Cargo.toml', 'utf8').match(/^rust-version = "(.+)"/m)?.[1] ?? '1';

function hasWasmTarget(): boolean {
  const libraries = outputOf('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

const hasSubcommand = (name: string) => outputOf('cargo', [name, '--version']) !== undefined;

export const rust: Tool = {
  name: 'Rust for WebAssembly',
  works: () =>
    isAtLeast('rustc', minimumVersion) && hasWasmTarget() && ['clippy', 'fmt'].every(hasSubcommand),
  sources: [
    {
      needs: 'rustup',
      description: 'with rustup',
      async install() {
        await run('rustup', ['target', 'add', TARGET], { timeoutMinutes: 3 });
        await run('rustup', ['component', 'add', 'clippy', 'rustfmt'], { timeoutMinutes: 3 });
      },
    },
    condaRust,
  ],
  advice: `Install Rust ${minimumVersion} or newer from https://rustup.rs, with clippy, rustfmt and the ${TARGET} target.`,
};
