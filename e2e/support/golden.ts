import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** A toy keeps its `whole` trace, to be read in a diff. At real size a `digest` of each step stands for it. */
export type Detail = 'whole' | 'digest';

const RENEWAL = 'If the change is meant, run `npm run golden`.';

function digested(line: string): string {
  const { step, op, cycles } = JSON.parse(line);
  return `${step} ${op} ${cycles} ${createHash('sha256').update(line).digest('hex').slice(0, 8)}`;
}

export function firstDifference(golden: string[], actual: string[]): string | undefined {
  for (let index = 0; index < Math.max(golden.length, actual.length); index++) {
    const [expected = '(has ended)', found = '(has ended)'] = [golden[index], actual[index]];
    if (expected !== found) return `Step ${index + 1} differs.\n  golden: ${expected}\n  page:   ${found}`;
  }
  return undefined;
}

export function checkAgainstGolden(name: string, detail: Detail, trace: string[]): void {
  const file = new URL(`../golden/${name}.${detail === 'whole' ? 'jsonl' : 'txt'}`, import.meta.url);
  const lines = detail === 'whole' ? trace : trace.map(digested);
  if (process.env.LANEWISE_RENEW_GOLDEN === '1') writeFileSync(file, `${lines.join('\n')}\n`);
  if (!existsSync(file)) throw new Error(`${name} has no golden trace. ${RENEWAL}`);
  const difference = firstDifference(readFileSync(file, 'utf8').trimEnd().split('\n'), lines);
  if (difference) throw new Error(`${difference}\n${RENEWAL}`);
}
