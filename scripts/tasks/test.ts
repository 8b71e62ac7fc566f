import { existsSync } from 'node:fs';
import { announce } from '../support/announce.ts';
import { run, runBin } from '../support/run.ts';
import { chromium } from '../tools/chromium.ts';
import { firefox } from '../tools/firefox.ts';
import { ensure } from '../tools/tool.ts';
import { build, ensureBuildTools } from './build.ts';
import { e2e } from './e2e.ts';

export async function test(): Promise<void> {
  await ensureBuildTools();
  await ensure(chromium);
  // Elsewhere its test is skipped, visibly, unless it is there.
  if (process.env.CI) await ensure(firefox);

  announce('Linting the Rust');
  await run('cargo', ['fmt', '--all', '--check']);
  await run('cargo', ['clippy', '--workspace', '--all-targets', '--', '-D', 'warnings']);
  announce('Linting the TypeScript');
  // `biome ci` colours even a log file, one escape code to a character.
  await runBin('biome', ['ci', '--error-on-warnings', '--colors=off']);

  // The type check needs the declarations that the build generates from the core.
  await build();
  announce('Checking types');
  await runBin('tsc', ['--project', 'web']);
  await runBin('tsc', ['--project', '.']);

  announce('Testing the core');
  // Without the public vectors their tests show as ignored, but in CI they must run, and so fail.
  const readsVectors = existsSync('../shared/vectors') || Boolean(process.env.CI);
  await run('cargo', ['test', '--workspace', ...(readsVectors ? ['--', '--include-ignored'] : [])]);
  announce('Testing the modules of the page');
  await runBin('vitest', ['run', '--root', 'web']);
  await e2e([]);
  announce('All checks passed');
}
