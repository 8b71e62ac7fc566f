import { copyFileSync } from 'node:fs';
import { announce } from '../support/announce.ts';
import { run, runBin } from '../support/run.ts';
import { rust } from '../tools/rust.ts';
import { ensure } from '../tools/tool.ts';
import { wasmBindgen, wasmOpt, wasmPack } from '../tools/wasm.ts';

/** As in core/wasm/Cargo.toml. */
const WASM_FEATURES = [
  'bulk-memory',
  'multivalue',
  'mutable-globals',
  'nontrapping-float-to-int',
  'reference-types',
  'sign-ext',
].map((feature) => `--enable-${feature}`);

export async function ensureBuildTools(): Promise<void> {
  for (const tool of [rust, wasmPack, wasmOpt, wasmBindgen()]) await ensure(tool);
}

export async function buildWasm(): Promise<void> {
  await ensureBuildTools();
  announce('Compiling the core to WebAssembly');
  const output = ['--target', 'web', '--out-name', 'lanewise', '--no-pack'];
  await run('wasm-pack', ['build', 'core/wasm', '--mode', 'no-install', ...output]);

  announce('Compiling the small module that plays the opening example');
  const target = 'wasm32-unknown-unknown';
  await run('cargo', [
    'build',
    '-p',
    'lanewise-wasm',
    '--no-default-features',
    '--profile',
    'opening',
    '--target',
    target,
  ]);
  // It has the same interface, so it shares the whole module's JavaScript.
  const built = `${process.env.CARGO_TARGET_DIR ?? 'target'}/${target}/opening`;
  await run('wasm-bindgen', [
    '--target',
    'web',
    '--out-name',
    'lanewise',
    '--out-dir',
    built,
    `${built}/lanewise_wasm.wasm`,
  ]);
  await run('wasm-opt', [
    '-Oz',
    '--converge',
    ...WASM_FEATURES,
    `${built}/lanewise_bg.wasm`,
    '-o',
    'core/wasm/pkg/opening.wasm',
  ]);
}

export async function build(): Promise<void> {
  await buildWasm();
  announce('Building the page');
  await runBin('vite', ['build', 'web']);
  await runBin('vite', ['build', 'web', '--mode', 'offline']);
  announce('Building the command');
  await runBin('vite', ['build', 'cli']);
  copyFileSync('core/wasm/pkg/lanewise_bg.wasm', 'cli/dist/lanewise_bg.wasm');
}
