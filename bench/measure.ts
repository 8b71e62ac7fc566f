import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { type Action, frameGaps, latency } from './in-page.ts';
import type { Scenario } from './scenarios.ts';

export interface Outcome {
  target: string;
  median: string;
  worst: string;
  met: boolean;
  detail: string;
}

const MOST_FRAMES = { edit: 6, seek: 1 };
const LEAST_ON_TIME = 0.95;

const ROUNDS = { edit: 7, seek: 3 };
const SEEK_PLACES = 120;
/** Prime to SEEK_PLACES, so that every place is visited, each far from the one before. */
const SEEK_STRIDE = 47;
const SEEKS = Array.from({ length: SEEK_PLACES }, (_, index) => ({
  timeline: (((index + 1) * SEEK_STRIDE) % SEEK_PLACES) / (SEEK_PLACES - 1),
}));
const PLAYBACK_STARTS = [0.01, 0.2, 0.4, 0.55, 0.7];
const PLAYBACK_MS = 4000;
/** Gaps are whole numbers of frames, give or take jitter. */
const LATE_AT_FRAMES = 1.5;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export async function idleFrameMs(page: Page): Promise<number> {
  return median(await page.evaluate(frameGaps, 1000));
}

/** Each action counts by its median over the rounds, which tells a slow action from a busy machine. */
async function respond(
  page: Page,
  kind: 'edit' | 'seek',
  actions: Action[],
  frameMs: number,
  most = MOST_FRAMES[kind],
): Promise<Outcome> {
  const samples = new Map<Action, number[]>();
  for (let round = 0; round < ROUNDS[kind]; round++) {
    for (const action of actions) {
      const ms = await page.evaluate(latency, action);
      if (ms !== undefined) samples.set(action, [...(samples.get(action) ?? []), ms / frameMs]);
    }
  }
  const typical = [...samples.values()].map(median);
  const all = [...samples.values()].flat();
  const within = all.filter((frames) => frames <= most);
  return {
    target: `≤ ${most.toFixed(2)} frames`,
    median: median(typical).toFixed(2),
    worst: Math.max(...typical).toFixed(2),
    met: all.length > 0 && Math.max(...typical) <= most,
    detail: `${within.length} of ${all.length} samples within, slowest ${Math.max(...all).toFixed(2)}`,
  };
}

async function play(page: Page, speed: number, frameMs: number): Promise<Outcome> {
  await page.getByLabel('Speed').selectOption(String(speed));
  const stretches: number[][] = [];
  for (const timeline of PLAYBACK_STARTS) {
    await page.evaluate(latency, { timeline });
    await page.getByRole('button', { name: 'Play', exact: true }).dispatchEvent('click');
    stretches.push(await page.evaluate(frameGaps, PLAYBACK_MS));
  }
  // Out of the frames that were due, so that one long stall counts as many.
  const due = (gaps: number[]): number => sum(gaps.map((gap) => Math.max(1, Math.round(gap / frameMs))));
  const onTime = (gaps: number[]): number =>
    gaps.filter((gap) => gap < LATE_AT_FRAMES * frameMs).length / due(gaps);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const shares = stretches.filter((gaps) => gaps.length > 0).map(onTime);
  const all = stretches.flat();
  return {
    target: `≥ ${percent(LEAST_ON_TIME)} on time`,
    median: percent(median(shares)),
    worst: percent(Math.min(...shares)),
    met: onTime(all) >= LEAST_ON_TIME,
    detail: `${percent(onTime(all))} of all ${due(all)} frames`,
  };
}

/** The proportional set size of the browser's largest renderer, which holds the page and its workers. Linux only. */
async function weigh(page: Page, most: number): Promise<Outcome> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const megabytesOf = ({ id }: { id: number }): number =>
    Number(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8').match(/^Pss: +(\d+)/m)?.[1]) / 1024;
  const samples: number[] = [];
  for (const seek of SEEKS) {
    await page.evaluate(latency, seek);
    const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
    samples.push(Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(megabytesOf)));
  }
  const worst = Math.max(...samples);
  return {
    target: `< ${most} MB`,
    median: median(samples).toFixed(0),
    worst: worst.toFixed(0),
    met: 0 < worst && worst < most,
    detail: `over ${samples.length} seeks`,
  };
}

/** Measures a scenario whose link is open and paused. */
export function measure(page: Page, scenario: Scenario, frameMs: number): Promise<Outcome> {
  switch (scenario.kind) {
    case 'edit': {
      const edits = scenario.values.map((value) => ({ key: scenario.key, value }));
      return respond(page, 'edit', edits, frameMs, scenario.mostFrames);
    }
    case 'seek':
      return respond(page, 'seek', SEEKS, frameMs, scenario.mostFrames);
    case 'memory':
      return weigh(page, scenario.mostMegabytes);
    case 'playback':
      return play(page, scenario.speed, frameMs);
  }
}
