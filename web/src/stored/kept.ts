import { type Format, messageOf, read, written } from './format.ts';
import { keep, recall } from './storage.ts';

/** What the browser holds under a key, if it can be read. */
export function recalled<T>(format: Format<T>, key: string): T | undefined {
  const text = recall(key);
  try {
    return text === null ? undefined : read(format, text);
  } catch (error) {
    messageOf(error);
    return undefined;
  }
}

/** What cannot be read, as from a newer release, is set aside and never overwritten. */
export function keepAs<T>(format: Format<T>, key: string, contents: T): void {
  const before = recall(key);
  if (before !== null && recalled(format, key) === undefined) keep(`unreadable.${key}`, before);
  keep(key, written(format, contents));
}
