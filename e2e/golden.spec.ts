import { readFileSync } from 'node:fs';
import { checkAgainstGolden, type Detail, firstDifference } from './support/golden.ts';
import { expect, test } from './support/test.ts';

/** The native core is held to the same traces, by core/tests/core/golden.rs. */
const CASES: [name: string, link: string, detail: Detail][] = JSON.parse(
  readFileSync('e2e/golden/cases.json', 'utf8'),
);

// Loading the page costs more than a case, so the cases share it.
for (const wanted of ['whole', 'digest']) {
  test(`runs have their golden trace (${wanted}), and the same picture after a reload`, async ({
    lab,
    page,
  }) => {
    test.setTimeout(180_000);
    const seen: { address: string; step: number; picture: string[] }[] = [];
    for (const [name, link, detail] of CASES.filter((own) => own[2] === wanted)) {
      await test.step(name, async () => {
        await lab.visit(link);
        const trace = await lab.savedTrace();
        checkAgainstGolden(name, detail, trace);
        const step = Math.ceil(trace.length / 2);
        await lab.seek(step);
        await lab.main.locator('.picture svg').first().waitFor();
        seen.unshift({ address: await lab.link(), step, picture: await lab.picture() });
      });
    }
    expect(seen.length).toBeGreaterThan(5);
    await page.goto('about:blank');
    for (const { address, step, picture } of seen) {
      await lab.visit(address, step);
      await expect.poll(() => lab.picture(), address).toEqual(picture);
    }
  });
}

test('a mismatch names the first step that differs', () => {
  expect(firstDifference(['a', 'b', 'c'], ['a', 'x', 'y'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a', 'b'], ['a'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a'], ['a', 'b'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a'], ['a'])).toBeUndefined();
});
