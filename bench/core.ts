import type { BrowserContext } from '@playwright/test';
import { build } from 'vite';
import type { Job, TimeCore } from './core-page.ts';
import type { Outcome } from './measure.ts';

let bundle: Promise<string> | undefined;

async function bundled(): Promise<string> {
  const lib = { entry: 'bench/core-page.ts', formats: ['es' as const] };
  const built = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  return [built].flat().flatMap((result) => ('output' in result ? [result.output[0].code] : []))[0] ?? '';
}

/** In a page of its own, so that its memory starts afresh. */
async function time(context: BrowserContext, site: string, job: Job): ReturnType<TimeCore> {
  const page = await context.newPage();
  await page.route('**/core.html', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.route('**/core.wasm', (route) => route.fulfill({ path: 'core/wasm/pkg/lanewise_bg.wasm' }));
  await page.goto(`${site}core.html`);
  bundle ??= bundled();
  await page.addScriptTag({ type: 'module', content: await bundle });
  await page.waitForFunction('globalThis.timeCore');
  const timed = await page.evaluate((own) => (Reflect.get(globalThis, 'timeCore') as TimeCore)(own), job);
  await page.close();
  return timed;
}

/** One job's time as a multiple of another's. */
export async function compare(
  context: BrowserContext,
  site: string,
  job: Job,
  baseline: Job,
  most: number,
): Promise<Outcome> {
  const [own, base] = [await time(context, site, job), await time(context, site, baseline)];
  const written = ({ ms, megabytes }: typeof own): string =>
    `${ms.toFixed(2)} ms, ${megabytes.toFixed(1)} MB`;
  const ratio = own.ms / base.ms;
  return {
    target: `≤ ${most} times`,
    median: ratio.toFixed(1),
    worst: '',
    met: ratio <= most,
    detail: `${written(own)} against ${written(base)}`,
  };
}
