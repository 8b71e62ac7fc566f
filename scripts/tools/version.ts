import { outputOf } from '../support/run.ts';

export function versionOf(program: string): string | undefined {
  return outputOf(program, ['--version'])?.match(/\d+(\.\d+)*/)?.[0];
}

export function isAtLeast(program: string, minimum: string): boolean {
  const version = versionOf(program);
  return version !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) >= 0;
}
