import { announce } from '../support/announce.ts';
import { Failure } from '../support/failure.ts';
import { isCached } from './cache.ts';
import { adoptFolders, findOnPath } from './search-path.ts';

export interface Source {
  /** The program that does the installing. The source is skipped where it is missing. */
  needs?: string;
  /** Where an earlier install from this source would be. */
  cache?: { entry: string; programFolders: string[] };
  description: string;
  install(): Promise<void>;
}

export interface Tool {
  name: string;
  works(): boolean;
  /** In order of preference. */
  sources: Source[];
  /** One sentence that says what to install by hand. */
  advice: string;
}

function adoptCached(tool: Tool, { cache }: Source): boolean {
  return cache !== undefined && isCached(cache.entry) && adoptFolders(cache.programFolders, tool.works);
}

/** Leaves a working tool on PATH. Nothing is downloaded if the machine or the cache already has one. */
export async function ensure(tool: Tool): Promise<void> {
  if (tool.works() || tool.sources.some((source) => adoptCached(tool, source))) return;

  for (const source of tool.sources) {
    if (source.needs && !findOnPath(source.needs)) continue;
    announce(`Getting ${tool.name} ${source.description}`);
    try {
      await source.install();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      continue;
    }
    if (tool.works() || adoptCached(tool, source)) return;
  }
  throw new Failure(tool.advice);
}
