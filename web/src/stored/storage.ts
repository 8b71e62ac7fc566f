import { useSyncExternalStore } from 'react';

/** What the browser would not keep. It lasts for the visit. */
const unsaved = new Map<string, string | null>();
const listeners = new Set<() => void>();
let revision = 0;

function changed(): void {
  revision++;
  for (const listener of listeners) listener();
}

globalThis.addEventListener?.('storage', changed);

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | null {
  return unsaved.has(key) ? (unsaved.get(key) ?? null) : (attempt((storage) => storage.getItem(key)) ?? null);
}

/** `null` removes the key. */
export function keep(key: string, value: string | null): void {
  const isKept = attempt((storage) => {
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, value);
    return true;
  });
  if (isKept) unsaved.delete(key);
  else unsaved.set(key, value);
  changed();
}

/** Storage is full or forbidden. */
export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}

export function keysUnder(prefix: string): string[] {
  const keys = new Set([...(attempt(Object.keys) ?? []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix) && recall(key) !== null).sort();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Draws the component again whenever this tab or another stores something. */
export function useStorage(): void {
  useSyncExternalStore(subscribe, () => revision);
}
