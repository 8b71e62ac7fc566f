import type { Deck } from './deck.ts';
import leakage from './decks/leakage.json';
import packed from './decks/packed.json';
import rns from './decks/rns.json';
import saber from './decks/saber.json';
import splitting from './decks/splitting.json';

/** By the names that links give them. */
export const SHIPPED = new Map<string, Deck>(Object.entries({ packed, splitting, saber, rns, leakage }));
