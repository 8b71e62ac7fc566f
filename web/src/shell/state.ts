import type { Failure } from '#core';
import type { Catalogue, Edit, Progress, Run } from '../engine/engine.ts';
import type { Viewpoint } from './address.ts';

export interface State extends Catalogue {
  /** What the address names, if that is no lab. */
  page: { name: string; keys: URLSearchParams } | undefined;
  /** The last run that worked. */
  run: Run | undefined;
  viewpoint: Viewpoint;
  playing: boolean;
  /** What has been typed and has not yet made a run, the latest last. */
  drafts: Edit[];
  failure: Failure | undefined;
  /** The link in the address, while it is one that cannot be opened. */
  brokenLink: string | undefined;
  busy: boolean;
  /** Of the run that is being opened, if it is a long one. */
  progress: Progress | undefined;
  crash: string | undefined;
  /** The visit began with a link that lacks its usual end. */
  mayBeCut: boolean;
}

/** Changing one of these begins another story, so the player starts again. */
export const RESTARTING_KEYS = [
  'preset',
  'method',
  'shape',
  'name',
  'op',
  'bits',
  'curve',
  'level',
  'challenge',
  'variant',
  'topic',
  'protection',
];

/** Changing one of these drops what has been typed. */
export const STARTING_AFRESH = ['preset', 'challenge', 'variant', 'topic'];

export const NOTHING_YET: State = {
  page: undefined,
  labs: [],
  sections: [],
  run: undefined,
  viewpoint: { step: 0, digits: undefined, window: undefined, figure: undefined },
  playing: false,
  drafts: [],
  failure: undefined,
  brokenLink: undefined,
  busy: false,
  progress: undefined,
  crash: undefined,
  mayBeCut: false,
};

/** What is looked at after an edit: the same place, or the start if another story has begun. */
export function carriedOver(
  { step, digits, window, figure: name }: Viewpoint,
  before: Run | undefined,
  { summary }: Run,
  restart: false | { keepsDigits: boolean },
): Viewpoint {
  const figure = summary.tabs.find((tab) => tab.name === name)?.name;
  if (restart)
    return { step: 0, digits: restart.keepsDigits ? digits : undefined, window: undefined, figure };
  return {
    step: step === before?.summary.steps ? summary.steps : Math.min(step, summary.steps),
    digits,
    window,
    figure,
  };
}
