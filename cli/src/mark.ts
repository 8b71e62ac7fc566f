import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { markAll, marksCsv } from '../../web/src/class/marks.ts';
import { reportLine } from './core.ts';
import { InputError } from './input-error.ts';

/** Gives the CSV, and names on standard error whatever is left out. Course platforms put each student in a subfolder. */
export async function markFolder(folder: string): Promise<string> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => {
    throw new InputError(`"${folder}" is not a folder that can be read.`);
  });
  const paths = entries
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name));
  const handIns = await Promise.all(
    paths.sort().map(async (path) => ({ name: relative(folder, path), contents: await openAsBlob(path) })),
  );
  const marks = await markAll(handIns, reportLine);
  // A name could hold a terminal's escape codes.
  for (const problem of marks.problems) console.error(problem.replace(/\p{Cc}/gu, ' '));
  if (marks.students.length === 0) throw new InputError(`"${folder}" has no submission that can be marked.`);
  return marksCsv(marks);
}
