import type { BrowserContext, JSHandle, Page } from '@playwright/test';
import { build } from 'vite';
import type { InPage, Job } from './core-page.ts';
import type { Outcome } from './measure.ts';

type Timed = Awaited<ReturnType<InPage['timeCore']>>;

/** A job and its baseline take turns, so that a slow spell of the machine meets both. */
const TURNS = 5;

let bundle: Promise<string> | undefined;

async function bundled(): Promise<string> {
  const lib = { entry: 'bench/core-page.ts', formats: ['es' as const] };
  const built = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  return [built].flat().flatMap((result) => ('output' in result ? [result.output[0].code] : []))[0] ?? '';
}

/** The core in a page of its own, so that its memory starts afresh. The caller closes it. */
export async function barePage(context: BrowserContext, site: string): Promise<[Page, JSHandle<InPage>]> {
  const page = await context.newPage();
  await page.route('**/core.html', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.route('**/core.wasm', (route) => route.fulfill({ path: 'core/wasm/pkg/lanewise_bg.wasm' }));
  await page.goto(`${site}core.html`);
  bundle ??= bundled();
  await page.addScriptTag({ type: 'module', content: await bundle });
  return [page, await page.waitForFunction<InPage>('globalThis.inPage')];
}

async function time(context: BrowserContext, site: string, job: Job): Promise<Timed> {
  const [page, core] = await barePage(context, site);
  const timed = await core.evaluate((inPage, own) => inPage.timeCore(own), job);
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
  const turns: { own: Timed; base: Timed; ratio: number }[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const [own, base] = [await time(context, site, job), await time(context, site, baseline)];
    turns.push({ own, base, ratio: own.ms / base.ms });
  }
  turns.sort((one, other) => one.ratio - other.ratio);
  const [typical, worst] = [turns[TURNS >> 1], turns.at(-1)];
  if (!typical || !worst) throw new Error('Nothing was timed.');
  const { own, base, ratio } = typical;
  const written = ({ ms, megabytes }: Timed): string => `${ms.toFixed(2)} ms, ${megabytes.toFixed(1)} MB`;
  return {
    target: `≤ ${most} times`,
    median: ratio.toFixed(1),
    worst: worst.ratio.toFixed(1),
    met: ratio <= most,
    detail: `${written(own)} against ${written(base)}`,
  };
}
