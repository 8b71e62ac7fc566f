import { save } from '../shell/save.ts';
import { messageOf, read, written } from '../stored/format.ts';
import { isUnsaved, keep, keysUnder, recall } from '../stored/storage.ts';
import { DECK, type Deck, type DeckScene } from './deck.ts';

/** Each deck has a key to itself, and every change starts from what is stored now, so tabs cannot undo each other. */
const PREFIX = 'lanewise.deck.';
const CURRENT_KEY = 'lanewise.current-deck';

export const EMPTY: Deck = { title: 'My deck', credit: '', scenes: [] };

export const deckIds = (): string[] => keysUnder(PREFIX).map((key) => key.slice(PREFIX.length));
export const storedText = (id: string): string | null => recall(PREFIX + id);
export const isDeckUnsaved = (id: string): boolean => isUnsaved(PREFIX + id);

/** The deck, or why it cannot be read. */
export function deckOf(id: string): Deck | string {
  const text = storedText(id);
  try {
    return text === null
      ? 'This browser has no such deck. To pass one on, use its link or its file.'
      : read(DECK, text);
  } catch (error) {
    return messageOf(error);
  }
}

export function putText(id: string, text: string | null): void {
  keep(PREFIX + id, text);
}

/** Throws if the deck has passed a limit, and could not be read again. */
export function put(id: string, deck: Deck): void {
  const text = written(DECK, deck);
  read(DECK, text);
  putText(id, text);
  makeCurrent(id);
}

export function makeCurrent(id: string): void {
  keep(CURRENT_KEY, id);
}

export function create(deck: Deck): string {
  const id = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  put(id, deck);
  return id;
}

/** To the deck last worked on. */
export function addScene(scene: DeckScene): { id: string; deck: Deck } {
  const current = recall(CURRENT_KEY) ?? '';
  const found = deckOf(current);
  const [id, before] = typeof found === 'string' ? [create(EMPTY), EMPTY] : [current, found];
  const deck = { ...before, scenes: [...before.scenes, scene] };
  put(id, deck);
  return { id, deck };
}

export function saveDeck(deck: Deck): void {
  save(`${deck.title || 'deck'}.lanewise.json`, new Blob([written(DECK, deck, 2)]));
}
