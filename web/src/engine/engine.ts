import { proxy, type Remote, wrap } from 'comlink';
import type { Failure, Summary } from '#core';
import moduleUrl from '#core/wasm?url';
import type { Catalogue, Core, Edit, Glimpse, Opening, Progress } from './worker.ts';
import CoreWorker from './worker.ts?worker&inline';

export type { Catalogue, Edit, Glimpse, Progress };

/** A run that has been simulated, and the worker that holds its trace. */
export interface Run {
  summary: Summary;
  core: Pick<Remote<Core>, 'frame' | 'history' | 'figure' | 'trace'>;
}

/** Waiting this long for an overtaken run is cheaper than starting a worker. */
const GRACE_MS = 40;

class Thread {
  private readonly worker = new CoreWorker();
  readonly core = wrap<Core>(this.worker);
  readonly ready: Promise<void>;
  /** Rejects if the worker fails, and resolves when it is stopped: either way, no answer will come. */
  readonly ended: Promise<undefined>;
  stop: () => void = () => {};
  onProgress: (progress: Progress) => void = () => {};

  constructor(module: Promise<WebAssembly.Module>) {
    this.ended = new Promise((resolve, reject) => {
      this.worker.onerror = (event) => reject(new Error(event.message || 'its worker did not load'));
      this.stop = () => {
        this.worker.terminate();
        resolve(undefined);
      };
    });
    const report = proxy((progress: Progress) => this.onProgress(progress));
    this.ready = Promise.race([module.then((compiled) => this.core.start(compiled, report)), this.ended]);
  }
}

/**
 * Two workers take turns. One serves the frames of the last good run while the other tries the next, so
 * bad input loses nothing, and an overtaken run can be cancelled by ending its worker.
 */
export class Engine {
  private readonly module = fetch(moduleUrl)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  private showing = new Thread(this.module);
  private spare = new Thread(this.module);
  private attempt: Promise<Opening | undefined> | undefined;
  private latest = 0;
  private aside: Thread | undefined;
  private glimpses: Promise<unknown> = Promise.resolve();

  async catalogue(): Promise<Catalogue> {
    const thread = this.showing;
    await thread.ready;
    return thread.core.catalogue();
  }

  /** Resolves to nothing if a later call overtakes it. */
  async open(
    link: string,
    edits: Edit[],
    onProgress: (progress: Progress) => void,
  ): Promise<{ run: Run } | { failure: Failure } | undefined> {
    const ticket = ++this.latest;
    if (this.attempt) await this.cancel(this.attempt);
    if (ticket !== this.latest) return undefined;

    const thread = this.spare;
    thread.onProgress = (progress) => ticket === this.latest && this.attempt && onProgress(progress);
    const attempt = Promise.race([
      thread.ready.then<Opening>(() => thread.core.open(link, edits)),
      thread.ended,
    ]);
    this.attempt = attempt;
    const opening = await attempt.finally(() => {
      if (this.attempt === attempt) this.attempt = undefined;
    });
    if (!opening || ticket !== this.latest) return undefined;
    if ('failure' in opening) return opening;
    [this.showing, this.spare] = [thread, this.showing];
    return { run: { summary: opening.summary, core: thread.core } };
  }

  /** One picture of another run, from a worker of its own. Resolves to nothing if it is no longer wanted by its turn. */
  glimpse(link: string, step: number, characters: number, signal: AbortSignal): Promise<Glimpse | undefined> {
    this.aside ??= new Thread(this.module);
    const { ready, core } = this.aside;
    const glimpse = Promise.all([ready, this.glimpses]).then<Glimpse | undefined>(() =>
      signal.aborted ? undefined : core.glimpse(link, step, characters),
    );
    this.glimpses = glimpse.catch(() => {});
    return glimpse;
  }

  /** For questions that leave the run on screen alone. */
  async ask<T>(question: (core: Pick<Remote<Core>, 'courses' | 'report'>) => Promise<T>): Promise<T> {
    this.aside ??= new Thread(this.module);
    await this.aside.ready;
    return question(this.aside.core);
  }

  /** Cancels the run that is being opened, without starting another. */
  abandon(): void {
    this.latest++;
    if (this.attempt) this.cancel(this.attempt);
  }

  private async cancel(attempt: Promise<unknown>): Promise<void> {
    await Promise.race([attempt.catch(() => {}), new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
    if (this.attempt !== attempt) return;
    this.attempt = undefined;
    this.spare.stop();
    this.spare = new Thread(this.module);
  }
}
