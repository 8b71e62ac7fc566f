import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from '@playwright/test';

const BIN = 'cli/lanewise.mjs';
const BARRETT = 'barrett?q=7&shift=4&lane=8&a=8,7,19,13,27,1,4';
// Playwright sets FORCE_COLOR, which makes Node warn on standard error if the user has set NO_COLOR.
const env = { ...process.env, FORCE_COLOR: undefined };

function lanewise(args: string[], input?: string) {
  return spawnSync(process.execPath, [BIN, ...args], { env, input, encoding: 'utf8', timeout: 20_000 });
}

function outputOf(args: string[], input?: string): string {
  const { status, stdout, stderr } = lanewise(args, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

function expectRefusal(args: string[], mention: string): void {
  const { status, stdout, stderr } = lanewise(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^.+\n$/);
  expect(stderr).toContain(mention);
}

async function withServer(args: string[], visit: (address: URL) => Promise<void>): Promise<void> {
  const server = spawn(process.execPath, [BIN, 'serve', ...args]);
  try {
    const [greeting] = await once(server.stdout, 'data');
    await visit(new URL(String(greeting).match(/http\S+/)?.[0] ?? ''));
  } finally {
    server.kill();
  }
}

/** Unlike fetch, this sends the path without resolving its dots. */
async function statusOf({ hostname, port }: URL, path: string): Promise<number | undefined> {
  const [response] = (await once(get({ hostname, port, path }), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

test.describe('run', () => {
  test('prints the result as one line of JSON', () => {
    const output = outputOf(['run', BARRETT]);
    expect(output).toMatch(/^.+\n$/);
    expect(JSON.parse(output)).toMatchObject({ result: { residues: [1, 0, 5, 6, 6, 1, 4] }, correct: true });
  });

  test('takes a whole address', () => {
    expect(outputOf(['run', `https://example.org/lanewise/#/${BARRETT}`])).toBe(outputOf(['run', BARRETT]));
  });

  test('gives a link that repeats the run', () => {
    const output = outputOf(['run', BARRETT]);
    expect(outputOf(['run', JSON.parse(output).link])).toBe(output);
  });
});

test.describe('trace', () => {
  test('numbers its steps from 1, and their cycles sum to the total', () => {
    const report = JSON.parse(outputOf(['run', BARRETT]));
    const steps = outputOf(['trace', BARRETT])
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(steps.map(({ step }) => step)).toEqual(Array.from({ length: report.steps }, (_, i) => i + 1));
    expect(steps.reduce((sum, { cycles }) => sum + cycles, 0)).toBe(report.cycles.total);
  });

  test('stops quietly when its reader leaves', async () => {
    const tracer = spawn(process.execPath, [BIN, 'trace', 'multiply?preset=kyber768&method=ntt'], { env });
    tracer.stdout.once('data', () => tracer.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(tracer.stderr), once(tracer, 'exit')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});

for (const command of ['run', 'trace']) {
  test(`${command} reads a link from standard input`, () => {
    expect(outputOf([command, '-'], `${BARRETT}\r\n`)).toBe(outputOf([command, BARRETT]));
  });

  test(`${command} names an unknown lab or key and exits with 2`, () => {
    expectRefusal([command, 'kitchen?q=7'], 'kitchen');
    expectRefusal([command, `${BARRETT}&flavour=1`], 'flavour');
  });
}

test.describe('usage', () => {
  test('--help lists the commands', () => {
    expect(outputOf(['--help'])).toMatch(/lanewise run.+lanewise trace.+lanewise serve/s);
  });

  test('--version is that of the package', () => {
    expect(outputOf(['--version'])).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  });

  const mistakes: [args: string[], mention: string][] = [
    [[], 'command'],
    [['walk'], 'walk'],
    [['run'], 'one link'],
    [['run', 'barrett', 'q=7'], 'one link'],
    [['run', 'barrett', '--fast'], '--fast'],
    [['trace', 'barrett', '--port', '8000'], '--port'],
    [['serve', '8000'], '--port'],
    [['serve', '--port'], '--port'],
    [['serve', '--port', 'http'], '--port'],
    [['serve', '--port', '65536'], '65535'],
  ];
  for (const [args, mention] of mistakes) {
    test(`refuses "${['lanewise', ...args].join(' ')}"`, () => expectRefusal(args, mention));
  }
});

test.describe('serve', () => {
  test('serves the page and its module on loopback', () =>
    withServer(['--port', '0'], async (address) => {
      expect(address.hostname).toBe('127.0.0.1');
      expect(await (await fetch(address)).text()).toBe(readFileSync('web/dist/index.html', 'utf8'));
      const wasm = readdirSync('web/dist/assets').find((file) => file.endsWith('.wasm'));
      const response = await fetch(new URL(`assets/${wasm}`, address), { method: 'HEAD' });
      expect(response.headers.get('content-type')).toBe('application/wasm');
    }));

  test('serves nothing outside the site, and survives malformed paths', () =>
    withServer(['--port', '0'], async (address) => {
      for (const path of ['/../../package.json', '/%2e%2e/index.html', '/..%2findex.html', '/%', '/%00']) {
        expect(await statusOf(address, path), path).toBe(404);
      }
      expect(await statusOf(address, '/')).toBe(200);
    }));

  test('finds a free port when the default is taken', () =>
    withServer([], (first) =>
      withServer([], async (second) => {
        expect(second.port).not.toBe(first.port);
        expect(await statusOf(second, '/')).toBe(200);
      }),
    ));

  test('refuses a chosen port that is taken', () =>
    withServer(['--port', '0'], async ({ port }) => expectRefusal(['serve', '--port', port], port)));
});
