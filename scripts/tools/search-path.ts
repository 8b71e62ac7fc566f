import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(program: string): string | undefined {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find(existsSync);
}

/** Puts the folders first on PATH, and leaves them there only if that makes the tool work. */
export function adoptFolders(folders: string[], works: () => boolean): boolean {
  const original = process.env.PATH ?? '';
  process.env.PATH = [...folders, original].join(delimiter);
  if (works()) return true;
  process.env.PATH = original;
  return false;
}
