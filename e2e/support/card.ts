/** Reads the card's trace with arithmetic of its own, so that the page is not checked against itself. */

export interface Register {
  name: string;
  bits: number;
  hex: string;
  /** Present on a list. */
  entries?: number;
  signed?: boolean;
}

export interface CardStep {
  step: number;
  phase: string;
  op: string;
  cycles: number;
  reads: [Register, ...Register[]];
  writes: [Register, ...Register[]];
}

export function lanesOf({ bits, hex }: Register, laneBits: number): bigint[] {
  const value = BigInt(`0x${hex}`);
  return Array.from({ length: Math.floor(bits / laneBits) }, (_, lane) =>
    BigInt.asUintN(laneBits, value >> BigInt(lane * laneBits)),
  );
}

export function entriesOf(list: Register): number[] {
  const bits = list.bits / (list.entries ?? 1);
  return lanesOf(list, bits).map((entry) => Number(list.signed ? BigInt.asIntN(bits, entry) : entry));
}
