import { announce } from '../support/announce.ts';
import { runBin } from '../support/run.ts';
import { chromium } from '../tools/chromium.ts';
import { ensure } from '../tools/tool.ts';
import { build } from './build.ts';

export async function bench(args: string[]): Promise<void> {
  await ensure(chromium);
  await build();
  announce('Measuring');
  await runBin('tsx', ['bench/run.ts', ...args]);
}
