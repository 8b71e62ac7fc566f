import { copyFileSync } from 'node:fs';
import { announce } from '../support/announce.ts';
import { run, runBin } from '../support/run.ts';
import { together } from '../support/together.ts';
import { rust } from '../tools/rust.ts';
import { ensure } from '../tools/tool.ts';
import { wasmBindgen, wasmOpt, wasmPack } from '../tools/wasm.ts';

const TARGET = 'wasm32-unknown-unknown';
const OPENING_FOLDER = `${process.env.CARGO_TARGET_DIR ?? 'target'}/${TARGET}/opening`;
const OPENING_MODULE = `${OPENING_FOLDER}/opening.wasm`;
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

async function buildWhole(): Promise<void> {
  announce('Compiling the core to WebAssembly');
  const output = ['--target', 'web', '--out-name', 'lanewise', '--no-pack'];
  await run('wasm-pack', ['build', 'core/wasm', '--mode', 'no-install', ...output]);
}

async function buildOpening(): Promise<void> {
  announce('Compiling the small module that plays the opening example');
  await run('cargo', [
    'build',
    '-p',
    'lanewise-wasm',
    '--no-default-features',
    '--profile',
    'opening',
    '--target',
    TARGET,
  ]);
  // It has the same interface, so it shares the whole module's JavaScript.

  await run('wasm-bindgen', [
    '--target',
    'web',
    '--out-name',
    'lanewise',
    '--out-dir',
    OPENING_FOLDER,
    `${OPENING_FOLDER}/lanewise_wasm.wasm`,
  ]);
  await run('wasm-opt', [
    '-Oz',
    '--converge',
    ...WASM_FEATURES,
    `${OPENING_FOLDER}/lanewise_bg.wasm`,
    '-o',
    OPENING_MODULE,
  ]);
}

export async function buildWasm(): Promise<void> {
  await ensureBuildTools();
  await together(buildWhole, buildOpening);
  copyFileSync(OPENING_MODULE, 'core/wasm/pkg/opening.wasm');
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
