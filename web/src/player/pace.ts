import type { Frame } from '#core';

export const SPEEDS = [0.5, 1, 2, 4, 10, 50];

const LONGEST_MOTION_MS = 1400;
/** A motion shorter than this is only a flicker, and is left out. */
const SHORTEST_MOTION_MS = 60;

/** How long a frame stays, and how long its motion takes, in milliseconds. */
export function pace(
  frame: Pick<Frame, 'step' | 'repeats' | 'phase'>,
  steps: number,
  speed: number,
): { dwell: number; motion: number } {
  const repeated = frame.phase === 'race' ? 100 : steps > 300 ? 250 : 800;
  const dwell = (frame.step === 0 ? 1800 : frame.repeats ? repeated : 3400) / speed;
  const motion = Math.min(LONGEST_MOTION_MS / speed, 0.85 * dwell);
  return { dwell, motion: motion < SHORTEST_MOTION_MS ? 0 : motion };
}
