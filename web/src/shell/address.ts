import type { Digits, LaneWindow } from '#core';

/** What to look at in a run. The rest of a link comes from the core. */
export interface Viewpoint {
  step: number;
  digits: Digits | undefined;
  window: LaneWindow | undefined;
  /** Shown in place of the steps. */
  figure: string | undefined;
}

export function fragment(link: string, { step, digits, window, figure }: Viewpoint): string {
  const show = digits ? `&show=${digits}` : '';
  const lanes = window ? `&window=${window.first}-${window.first + window.count - 1}` : '';
  return `#/${link}${show}${lanes}${figure ? `&figure=${figure}` : ''}&step=${step}`;
}

/** Every address that the page writes has a version and ends in a step. One typed by hand seldom has the version. */
export function mayBeCut(hash: string): boolean {
  return /[?&]v=/.test(hash) && !/&step=\d/.test(hash);
}

/** Safari throws after 100 changes of address in 30 seconds. These figures allow at most 80. */
const BURST = 20;
const BURST_MS = 10_000;
const SLOW_MS = 500;
/** A change of address costs as much as a step's picture. */
const PLAYBACK_MS = 2000;

type Entries = Pick<History, 'pushState' | 'replaceState'>;

/** Keeps the address current: at once as a rule, and less often during scrubbing or playback. */
export class Address {
  private readonly entries: Entries;
  private writes: number[] = [];
  private waiting: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(entries: Entries) {
    this.entries = entries;
  }

  replace(address: string): void {
    this.writes = this.writes.filter((time) => Date.now() - time < BURST_MS);
    this.waiting = address;
    if (this.writes.length < BURST) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), SLOW_MS);
  }

  /** For the steps of playback, which nobody has asked for one by one. */
  trail(address: string): void {
    this.waiting = address;
    if (Date.now() - (this.writes.at(-1) ?? -Infinity) >= PLAYBACK_MS) this.replace(address);
  }

  /** Adds an entry that Back can leave. */
  push(address: string): void {
    this.flush();
    this.entries.pushState(null, '', address);
  }

  /** For when the user has gone elsewhere, and a late write would land on the wrong entry. */
  forget(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting = undefined;
  }

  /** Writes what is waiting, if anything is. */
  flush(): void {
    if (this.waiting !== undefined) {
      this.entries.replaceState(null, '', this.waiting);
      this.writes.push(Date.now());
    }
    this.forget();
  }
}
