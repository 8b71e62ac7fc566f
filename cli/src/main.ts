import { text } from 'node:stream/consumers';
import manifest from '../../package.json' with { type: 'json' };
import { figureCsv } from '../../web/src/figures/csv.ts';
import { parseRequest, type Request } from './arguments.ts';
import { finishedFigure, reportLine, traceBatches } from './core.ts';
import { HELP } from './help.ts';
import { InputError } from './input-error.ts';
import { markFolder } from './mark.ts';
import { print } from './print.ts';
import { serve } from './serve.ts';

const readLink = async (argument: string) => (argument === '-' ? text(process.stdin) : argument);

async function perform(request: Request): Promise<void> {
  switch (request.command) {
    case 'help':
      return print([HELP]);
    case 'version':
      return print([`${manifest.version}\n`]);
    case 'run':
      return print([reportLine(await readLink(request.link))]);
    case 'trace':
      return print(traceBatches(await readLink(request.link)));
    case 'csv':
      return print([figureCsv(finishedFigure(await readLink(request.link)))]);
    case 'mark':
      return print([await markFolder(request.folder)]);
    case 'serve':
      console.log(`Lanewise is at ${await serve(request.port)}`);
  }
}

try {
  await perform(parseRequest(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
