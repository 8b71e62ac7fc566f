import { type ReactElement, useEffect, useState } from 'react';
import type { PageProps } from '../shell/pages.ts';
import { messageOf, Unreadable } from '../stored/format.ts';
import { unpacked } from '../stored/packing.ts';
import { DECK, type Deck } from './deck.ts';
import Presenter from './Presenter.tsx';
import { deckOf } from './shelf.ts';
import { SHIPPED } from './shipped.ts';

/** The deck that a link names or carries, or why there is none. */
export async function deckIn(keys: URLSearchParams): Promise<Deck | string> {
  const [name, id, data, version] = ['name', 'deck', 'data', 'v'].map((key) => keys.get(key));
  try {
    if (version && version !== '1')
      throw new Unreadable(`Version ${version} of the link format is unknown; this release reads version 1.`);
    if (id) return deckOf(id);
    if (data) return await unpacked(DECK, data);
    return (
      SHIPPED.get(name ?? '') ??
      `There is no deck of that name; the decks are ${[...SHIPPED.keys()].join(', ')}.`
    );
  } catch (error) {
    return messageOf(error);
  }
}

export default function DeckPage({ keys, state, workbench }: PageProps): ReactElement | null {
  const [opened, setOpened] = useState<{ keys: URLSearchParams; deck: Deck | string }>();
  useEffect(() => void deckIn(keys).then((deck) => setOpened({ keys, deck })), [keys]);
  if (opened?.keys !== keys) return null;
  const { deck } = opened;
  if (typeof deck === 'string' || deck.scenes.length === 0) {
    return (
      <main className="page">
        <h1>Lanewise</h1>
        <div className="trouble" role="alert">
          <p>{typeof deck === 'string' ? deck : 'This deck has no scenes yet.'}</p>
          <a className="button" href="#/gallery">
            Open the gallery
          </a>
        </div>
      </main>
    );
  }
  const scene = Math.max(1, Math.min(deck.scenes.length, Math.floor(Number(keys.get('scene'))) || 1));
  const way = keys.has('name')
    ? 'gallery'
    : `edit?${keys.has('deck') ? `deck=${keys.get('deck')}` : `v=1&data=${keys.get('data')}`}`;
  return (
    <Presenter
      deck={deck}
      firstScene={scene - 1}
      state={state}
      workbench={workbench}
      onLeave={() => location.assign(`#/${way}`)}
    />
  );
}
