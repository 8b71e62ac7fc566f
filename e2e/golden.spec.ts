import { readFileSync } from 'node:fs';
import { checkAgainstGolden, type Detail, firstDifference } from './support/golden.ts';
import { expect, test } from './support/test.ts';

/** The native core is held to the same traces, by core/tests/core/golden.rs. */
const CASES: [name: string, link: string, detail: Detail][] = JSON.parse(
  readFileSync('e2e/golden/cases.json', 'utf8'),
);

for (const [name, link, detail] of CASES) {
  test(`${name} has its golden trace, and the same picture after a reload`, async ({ lab, page }) => {
    await lab.open(link);
    const trace = await lab.savedTrace();
    checkAgainstGolden(name, detail, trace);

    const middle = Math.ceil(trace.length / 2);
    await lab.seek(middle);
    const picture = await lab.picture();
    await page.reload();
    await lab.expectStep(middle);
    await expect.poll(() => lab.picture()).toEqual(picture);
  });
}

test('a mismatch names the first step that differs', () => {
  expect(firstDifference(['a', 'b', 'c'], ['a', 'x', 'y'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a', 'b'], ['a'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a'], ['a', 'b'])).toMatch(/^Step 2 /);
  expect(firstDifference(['a'], ['a'])).toBeUndefined();
});
