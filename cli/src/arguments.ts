import { parseArgs } from 'node:util';
import { InputError } from './input-error.ts';

export type Request =
  | { command: 'help' | 'version' }
  | { command: 'run' | 'trace' | 'csv'; link: string }
  | { command: 'mark'; folder: string }
  | { command: 'serve'; port: number | undefined };

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  port: { type: 'string' },
} as const;

const MAX_PORT = 65535;

function parsePort(value: string | boolean | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value === 'string' && /^\d+$/.test(value) && Number(value) <= MAX_PORT) return Number(value);
  throw new InputError(`--port needs a whole number from 0 to ${MAX_PORT}.`);
}

export function parseRequest(args: string[]): Request {
  // Strict mode's own messages run to several sentences and lines.
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name)) {
      throw new InputError(`There is no option ${token.rawName}: see \`lanewise --help\`.`);
    }
  }
  if (values.help) return { command: 'help' };
  if (values.version) return { command: 'version' };

  const [command, link, ...surplus] = positionals;
  switch (command) {
    case 'run':
    case 'trace':
    case 'csv':
      if (values.port !== undefined) throw new InputError('--port belongs to `lanewise serve` only.');
      if (link === undefined || surplus.length > 0) {
        throw new InputError(`\`lanewise ${command}\` needs one link, in quotes, or - for standard input.`);
      }
      return { command, link };
    case 'mark':
      if (link === undefined || surplus.length > 0 || values.port !== undefined)
        throw new InputError('`lanewise mark` needs one folder of submissions, and nothing else.');
      return { command, folder: link };
    case 'serve':
      if (link !== undefined) throw new InputError(`\`lanewise serve\` takes only --port N, not "${link}".`);
      return { command, port: parsePort(values.port) };
    case undefined:
      throw new InputError('Give a command (run, trace, csv, mark or serve), or see `lanewise --help`.');
    default:
      throw new InputError(`There is no command "${command}": use run, trace, csv, mark or serve.`);
  }
}
