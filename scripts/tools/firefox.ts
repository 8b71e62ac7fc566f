import { debianPackage } from './debian.ts';
import { findOnPath } from './search-path.ts';
import type { Tool } from './tool.ts';

export function findFirefox(): string | undefined {
  return process.env.LANEWISE_FIREFOX ?? findOnPath('firefox') ?? findOnPath('firefox-esr');
}

export const firefox: Tool = {
  name: 'Firefox',
  works: () => findFirefox() !== undefined,
  sources: debianPackage('firefox-esr'),
  advice: 'Install Firefox, and put it on PATH or give its full path in LANEWISE_FIREFOX.',
};
