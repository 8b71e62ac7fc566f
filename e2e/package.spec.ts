import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';

test('the packed package runs, traces and serves with nothing but Node', async () => {
  test.slow();
  const root = mkdtempSync(join(tmpdir(), 'lanewise-'));
  const [source, folder] = [join(root, 'source'), join(root, 'empty')];
  // Packing a checkout builds it again, so a copy of this build is packed.
  for (const path of ['cli', 'web/dist', 'docs']) cpSync(path, join(source, path), { recursive: true });
  writeFileSync(
    join(source, 'package.json'),
    JSON.stringify({ ...JSON.parse(readFileSync('package.json', 'utf8')), scripts: {} }),
  );
  mkdirSync(folder);
  const npm = (args: string[], cwd: string) =>
    execFileSync('npm', args, { cwd, encoding: 'utf8', shell: process.platform === 'win32' }).trim();
  const archive = join(source, npm(['pack', '--silent'], source));
  npm(['install', '--offline', '--no-audit', '--prefix', folder, archive], folder);

  const [bin, options] = [
    join(folder, 'node_modules/lanewise/cli/lanewise.mjs'),
    { cwd: folder, env: { PATH: '' }, encoding: 'utf8' as const },
  ];
  const node = (...args: string[]) => execFileSync(process.execPath, args, options);
  expect(JSON.parse(node(bin, 'run', 'barrett')).result.residues).toEqual([1, 0, 5, 6, 6, 1, 4]);
  expect(node(bin, 'trace', 'barrett').trim().split('\n')).toHaveLength(14);
  const script = readFileSync('docs/reference.md', 'utf8').match(/```js\n([^`]*)```/)[1];
  expect(node('--input-type=module', '--eval', script)).toMatch(/^14689\nmul\nshr\n/);

  const server = spawn(process.execPath, [bin, 'serve', '--port', '0'], options);
  try {
    const [address] = String((await once(server.stdout, 'data'))[0]).match(/http:\S+/);
    expect(await (await fetch(address)).text()).toContain('<title>Lanewise</title>');
  } finally {
    server.kill();
    rmSync(root, { recursive: true, force: true });
  }
});
