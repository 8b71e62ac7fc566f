import type { CSSProperties } from 'react';
import type { Phase, Segment } from '#core';

export function phaseTitle(phase: Phase): string {
  return phase === 'mac' ? 'MAC' : phase.charAt(0).toUpperCase() + phase.slice(1);
}

/** Sets `--phase` for an element and all within it. The colours are in theme.css. */
export function phaseColour(phase: Phase | null | undefined): CSSProperties {
  return { '--phase': `var(--${phase ?? 'inputs'})` } as CSSProperties;
}

/** The first step of the next phase, or of this one (then the one before) going back. */
export function phaseJump(segments: Segment[], step: number, direction: 1 | -1): number {
  if (direction < 0) return segments.findLast(({ first }) => first < step)?.first ?? 0;
  return segments.find(({ first }) => first > step)?.first ?? segments.at(-1)?.last ?? 0;
}
