import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

function userCacheFolder(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === 'win32') return process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return join(homedir(), '.cache');
}

const cacheRoot = join(userCacheFolder(), 'lanewise');

export const cacheFolder = (entry: string) => join(cacheRoot, entry);

// A marker beside the folder, since a conda prefix cannot be built elsewhere and renamed into place.
const unfinishedMarker = (entry: string) => join(cacheRoot, `${entry}.unfinished`);

export const isUnfinished = (entry: string) => existsSync(unfinishedMarker(entry));

export const isCached = (entry: string) => existsSync(cacheFolder(entry)) && !isUnfinished(entry);

export async function fillCache(entry: string, install: (folder: string) => Promise<void>): Promise<void> {
  mkdirSync(cacheRoot, { recursive: true });
  writeFileSync(unfinishedMarker(entry), '');
  rmSync(cacheFolder(entry), { recursive: true, force: true });
  await install(cacheFolder(entry));
  rmSync(unfinishedMarker(entry), { force: true });
}
