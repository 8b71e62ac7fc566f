import * as v from 'valibot';
import { type Format, shortText, wholeNumber } from '../stored/format.ts';
import { keepAs, recalled } from '../stored/kept.ts';

export interface Progress {
  /** Picks this learner's variants. */
  seed: number;
  solved: string[];
  /** The fewest cycles so far. */
  challenges: Record<string, number>;
}

export const PROGRESS: Format<Progress> = {
  name: 'lanewise-progress',
  noun: 'progress file',
  version: 1,
  schema: v.object({
    seed: wholeNumber(0, 2 ** 32),
    solved: v.array(shortText(40), 'is no list'),
    challenges: v.record(shortText(40), wholeNumber(0, 2 ** 32), 'is no table'),
  }),
};

export const PROGRESS_KEY = 'lanewise.progress';

export const freshSeed = (): number => 1 + Math.floor(Math.random() * 999_999);

const UNTOUCHED: Progress = { seed: freshSeed(), solved: [], challenges: {} };

export const progress = (): Progress => recalled(PROGRESS, PROGRESS_KEY) ?? UNTOUCHED;

/** Progress only grows, so neither an import nor another tab can lose any. */
export function addProgress({ solved = [], challenges = {} }: Partial<Progress>): void {
  const before = progress();
  const best = Object.entries(challenges).filter(
    ([name, cycles]) => !((before.challenges[name] ?? Infinity) <= cycles),
  );
  keepAs(PROGRESS, PROGRESS_KEY, {
    seed: before.seed,
    solved: [...new Set([...before.solved, ...solved])],
    challenges: { ...before.challenges, ...Object.fromEntries(best) },
  });
}

export const noteChallenge = (name: string, cycles: number): void =>
  addProgress({ challenges: { [name]: cycles } });
