import { useRef, useState } from 'react';
import { messageOf } from '../stored/format.ts';
import { useStorage } from '../stored/storage.ts';
import type { Deck } from '../talk/deck.ts';
import { deckOf, put, putText, storedText } from '../talk/shelf.ts';

interface DeckHistory {
  deck: Deck | string;
  trouble: string | undefined;
  /** Changes in a row with the same `field` are undone together. `null` deletes the deck. */
  change: (how: (deck: Deck) => Deck | null, field?: string) => void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
}

type Texts = (string | null)[];

export function useDeckHistory(id: string): DeckHistory {
  useStorage();
  const [trouble, setTrouble] = useState<string>();
  const past = useRef({ undone: [] as Texts, done: [] as Texts, written: storedText(id), field: '' }).current;

  // After another tab's change, going back would wipe that change out.
  function catchUp(): boolean {
    const isCurrent = past.written === storedText(id);
    if (!isCurrent) Object.assign(past, { undone: [], done: [], written: storedText(id), field: '' });
    return isCurrent;
  }

  function change(how: (deck: Deck) => Deck | null, field = ''): void {
    catchUp();
    const before = deckOf(id);
    if (typeof before === 'string') return;
    try {
      const after = how(before);
      if (after) put(id, after);
      else putText(id, null);
      if (!field || field !== past.field) past.done.push(past.written);
      Object.assign(past, { undone: [], written: storedText(id), field });
      setTrouble(undefined);
    } catch (error) {
      setTrouble(messageOf(error));
    }
  }

  const travel = (from: Texts, to: Texts) => (): void => {
    if (!catchUp()) return;
    to.push(past.written);
    Object.assign(past, { written: from.pop() ?? null, field: '' });
    putText(id, past.written);
  };

  catchUp();
  const { done, undone } = past;
  return {
    deck: deckOf(id),
    trouble,
    change,
    undo: done.length > 0 ? travel(done, undone) : undefined,
    redo: undone.length > 0 ? travel(undone, done) : undefined,
  };
}
