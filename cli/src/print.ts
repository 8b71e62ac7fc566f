import { pipeline } from 'node:stream/promises';

/** Takes the next chunk only when the reader is ready for it, since a trace can be gigabytes. */
export async function print(chunks: Iterable<string>): Promise<void> {
  try {
    await pipeline(chunks, process.stdout);
  } catch (error) {
    // A reader such as `head` may leave as soon as it has enough.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
