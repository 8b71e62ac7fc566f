import { checkAgainstGolden, type Detail, firstDifference } from './support/golden.ts';
import { expect, test } from './support/test.ts';

const CASES: [name: string, link: string, detail: Detail][] = [
  ['barrett-talk', 'barrett?preset=talk', 'whole'],
  ['playground', 'playground', 'whole'],
  ['ml-kem-768', 'scheme?name=ml-kem-768&method=packed', 'digest'],
  ['ml-dsa-44', 'scheme?name=ml-dsa-44&method=ntt', 'digest'],
  ['rlwe-toy', 'scheme?name=rlwe-toy&cca=on', 'whole'],
  ['lwe-noise', 'lwe?topic=noise', 'whole'],
  ['leakage', 'leakage?protection=masking&traces=200', 'whole'],
  ['toy-packed', 'multiply?preset=toy&method=packed', 'whole'],
  ['toy-classic', 'multiply?preset=toy&method=classic', 'whole'],
  ['toy-ntt', 'multiply?preset=toy&method=ntt', 'whole'],
  ['toy-toom4', 'multiply?preset=toy&method=toom4', 'whole'],
  ['toy-karatsuba', 'multiply?preset=toy&method=karatsuba', 'whole'],
  ['toy-schoolbook', 'multiply?preset=toy&method=schoolbook', 'whole'],
  ['base100', 'multiply?preset=base100', 'whole'],
  ['toy-narrow', 'multiply?preset=toy-narrow', 'whole'],
  ['kyber768-packed', 'multiply?preset=kyber768&method=packed', 'digest'],
  ['dilithium3-packed', 'multiply?preset=dilithium3&method=packed', 'digest'],
  ['saber-packed', 'multiply?preset=saber&method=packed', 'digest'],
  ['ntruhps2048509-packed', 'multiply?preset=ntruhps2048509&method=packed', 'digest'],
  ['toy-mac', 'multiply?preset=toy-mac', 'whole'],
  ['saber-mac', 'multiply?preset=saber&method=mac', 'digest'],
  ['saber-decaps', 'scheme?name=saber&op=decaps', 'digest'],
  ['albrecht-ring', 'multiply?preset=albrecht-ring', 'whole'],
  ['toy-split', 'multiply?preset=toy-split', 'whole'],
  ['toy-ks2', 'multiply?preset=toy-ks2', 'whole'],
  ['toy-ks4', 'multiply?preset=toy&method=ks4', 'whole'],
  ['toy-plus', 'multiply?preset=toy-plus', 'whole'],
  ['kyber-on-sle78', 'multiply?preset=kyber-on-sle78', 'digest'],
  ['rns-convert', 'rns?preset=toy', 'whole'],
  ['rns-mm', 'rns?preset=toy-mm', 'whole'],
  ['rns-sbmm', 'rns?preset=toy-sbmm', 'whole'],
  ['rns-sbmm512', 'rns?preset=sbmm512', 'digest'],
  ['rns-p256', 'rns?preset=p256', 'digest'],
];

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
