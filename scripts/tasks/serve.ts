import { announce } from '../support/announce.ts';
import { runBin, runNode } from '../support/run.ts';
import { build, buildWasm } from './build.ts';

export async function start(args: string[]): Promise<void> {
  await build();
  announce('Serving the page (Ctrl+C stops it)');
  await runNode('cli/lanewise.mjs', ['serve', ...args]);
}

export async function dev(args: string[]): Promise<void> {
  await buildWasm();
  announce('Starting the development server (after a change in core/, run `npm run build:wasm`)');
  await runBin('vite', ['web', ...args]);
}
