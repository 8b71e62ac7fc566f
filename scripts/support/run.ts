import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { Failure } from './failure.ts';

interface RunOptions {
  env?: Record<string, string>;
  timeoutMinutes?: number;
  shownAs?: string;
}

export async function run(program: string, args: string[], options: RunOptions = {}): Promise<void> {
  const { env, timeoutMinutes = 0, shownAs = program } = options;
  const command = `\`${[shownAs, ...args].join(' ')}\``;
  const child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  const timer = timeoutMinutes ? setTimeout(() => child.kill(), timeoutMinutes * 60_000) : undefined;
  // Without this, a server would outlive the `npm start` that was told to stop.
  const stopBoth = (signal: NodeJS.Signals) => {
    child.kill(signal);
    process.exit(128 + constants.signals[signal]);
  };
  process.on('SIGINT', stopBoth).on('SIGTERM', stopBoth);

  const [status] = await once(child, 'exit')
    .catch((error: Error) => {
      throw new Failure(`${command} could not start (${error.message}).`);
    })
    .finally(() => {
      clearTimeout(timer);
      process.off('SIGINT', stopBoth).off('SIGTERM', stopBoth);
    });
  if (child.killed) throw new Failure(`${command} did not finish in ${timeoutMinutes} minutes.`);
  if (status !== 0) throw new Failure(`${command} failed.`);
}

const packageOfBin = {
  biome: '@biomejs/biome',
  playwright: '@playwright/test',
  tsc: 'typescript',
  tsx: 'tsx',
  vite: 'vite',
  vitest: 'vitest',
};

/** Goes through Node, because on Windows node_modules/.bin holds .cmd files, which need a shell. */
export function runBin(bin: keyof typeof packageOfBin, args: string[], options?: RunOptions): Promise<void> {
  const folder = join('node_modules', packageOfBin[bin]);
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const script = typeof manifest.bin === 'string' ? manifest.bin : manifest.bin[bin];
  return runNode(join(folder, script), args, options);
}

export function runNode(script: string, args: string[], options?: RunOptions): Promise<void> {
  return run(process.execPath, [script, ...args], { ...options, shownAs: 'node' });
}

/** What the program prints, or undefined if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, {
    encoding: 'utf8',
    // A mere look at a tool must not make rustup download a toolchain.
    env: { ...process.env, RUSTUP_AUTO_INSTALL: '0' },
  });
  return status === 0 ? stdout.trim() : undefined;
}
