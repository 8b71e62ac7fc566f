// npm runs this on every install in a checkout too. Only a package that is being packed, or installed from git
// into another folder, needs the build.
import { spawnSync } from 'node:child_process';
import { relative } from 'node:path';

const { npm_command: command = '', INIT_CWD: calledFrom = '.' } = process.env;
if (['pack', 'publish'].includes(command) || /^\.\.|^[A-Z]:/.test(relative('.', calledFrom))) {
  const { status } = spawnSync(process.execPath, ['scripts/bootstrap.mjs', 'build'], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
}
