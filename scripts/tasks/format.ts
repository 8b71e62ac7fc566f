import { run, runBin } from '../support/run.ts';
import { rust } from '../tools/rust.ts';
import { ensure } from '../tools/tool.ts';

export async function format(): Promise<void> {
  await ensure(rust);
  await run('cargo', ['fmt', '--all']);
  // Sorting imports needs formatted input to get the blank lines right.
  await runBin('biome', ['format', '--write']);
  await runBin('biome', ['check', '--write', '--linter-enabled=false']);
}
