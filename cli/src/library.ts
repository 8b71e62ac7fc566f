import type { Report, Step } from '../lanewise.d.ts';
import { reportLine, traceBatches } from './core.ts';

export { InputError } from './input-error.ts';

export function run(link: string): Report {
  return JSON.parse(reportLine(link));
}

export function* trace(link: string): Generator<Step> {
  for (const batch of traceBatches(link))
    for (const line of batch.trimEnd().split('\n')) yield JSON.parse(line);
}
