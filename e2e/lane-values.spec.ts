import { type CardStep, entriesOf, lanesOf } from './support/card.ts';
import type { Lab } from './support/lab.ts';
import { resultDigits, resultLanes } from './support/lanes.ts';
import { expect, test } from './support/test.ts';

const LINKS = ['barrett?preset=talk', 'multiply?preset=toy', 'multiply?preset=kyber768'];

/** Only the numbers of the narration are checked, so that its wording is free to change. */
async function expectTold(lab: Lab, value: number): Promise<void> {
  const told = await lab.narration.locator('p').innerText();
  expect(told.replace(/,(?=\d{3})/g, '').match(/\d+/g), told).toContain(String(value));
}

async function expectLanesOf(lab: Lab, { step, writes: [register] }: CardStep, bits: number): Promise<void> {
  await lab.seek(step);
  const lanes = lanesOf(register, bits);
  // A long row is held in equal registers named r.0, r.1, …
  const firstLane = Number(register.name.split('.')[1] ?? 0) * lanes.length;
  const hex = (lane: number): string | undefined =>
    lanes[lane - firstLane]
      ?.toString(16)
      .toUpperCase()
      .padStart(Math.ceil(bits / 4), '0');
  const shown = await resultLanes(lab.page);
  expect(shown.length).toBeGreaterThan(3);
  expect(shown, `lanes at step ${step}`).toEqual(shown.map(([lane]) => [lane, hex(lane)]));
}

for (const link of LINKS) {
  test(`${link} shows and tells the values of its trace`, async ({ lab, page }) => {
    await lab.open(`${link}&show=hex`);
    const bits = Number(await lab.field('lane').inputValue());
    const trace: CardStep[] = (await lab.savedTrace()).map((line) => JSON.parse(line));
    function last(phase: string, op: string): CardStep {
      const found = trace.findLast((step) => step.phase === phase && step.op === op);
      if (!found) throw new Error(`The ${phase} phase has no ${op}.`);
      return found;
    }

    for (const op of ['shr', 'and', 'mul']) await expectLanesOf(lab, last('barrett', op), bits);
    for (const phase of ['barrett', 'subtract']) {
      const subtraction = last(phase, 'sub');
      await expectLanesOf(lab, subtraction, bits);
      await expectTold(lab, Math.max(...lanesOf(subtraction.writes[0], bits).map(Number)));
    }

    const [opening] = trace;
    if (opening?.op === 'pack') {
      await expectLanesOf(lab, opening, bits);
      await expectTold(lab, entriesOf(opening.reads[0]).filter((entry) => entry < 0).length);
    }

    const split = last('split', 'split');
    await lab.seek(split.step);
    const shown = await resultDigits(page);
    expect(shown.length).toBeGreaterThan(3);
    expect(shown.map(Number)).toEqual(entriesOf(split.writes[0]).slice(0, shown.length));
    await expectTold(lab, split.cycles);
  });
}
