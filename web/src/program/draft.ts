import * as v from 'valibot';
import { type Format, MOST_BYTES, shortText } from '../stored/format.ts';

export interface Draft {
  text: string;
  /** The link of the last good run, if the text does not assemble. A reload of that link restores the text. */
  over: string;
}

export const DRAFT: Format<Draft> = {
  name: 'lanewise-draft',
  noun: 'draft',
  version: 1,
  schema: v.object({ text: shortText(MOST_BYTES), over: shortText(MOST_BYTES) }),
};

/** Each challenge has its own. */
export const draftKey = (challenge: string | undefined): string => `lanewise.draft.${challenge ?? 'free'}`;
