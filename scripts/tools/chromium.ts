import { existsSync } from 'node:fs';
import { type LaunchOptions, chromium as playwrightChromium } from '@playwright/test';
import { Failure } from '../support/failure.ts';
import { runBin } from '../support/run.ts';
import { fillCache, isUnfinished } from './cache.ts';
import { debianPackage } from './debian.ts';
import { findOnPath } from './search-path.ts';
import type { Source, Tool } from './tool.ts';

// Playwright keeps the browser in its own cache; this entry only records an interrupted download.
const DOWNLOAD_ENTRY = 'playwright-chromium';

function findChromium(): string | undefined {
  const setting = process.env.LANEWISE_CHROMIUM;
  if (setting) {
    if (!existsSync(setting)) throw new Failure(`LANEWISE_CHROMIUM is ${setting}, which does not exist.`);
    return setting;
  }
  const downloaded = playwrightChromium.executablePath();
  const isDownloaded = existsSync(downloaded) && !isUnfinished(DOWNLOAD_ENTRY);
  return findOnPath('chromium') ?? findOnPath('google-chrome') ?? (isDownloaded ? downloaded : undefined);
}

export function chromiumLaunchOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ['--disable-quic'] };
}

const playwrightDownload: Source = {
  description: 'with Playwright',
  install: () =>
    fillCache(DOWNLOAD_ENTRY, () =>
      runBin('playwright', ['install', '--no-shell', 'chromium'], { timeoutMinutes: 5 }),
    ),
};

export const chromium: Tool = {
  name: 'Chromium',
  works: () => findChromium() !== undefined,
  sources: [playwrightDownload, ...debianPackage('chromium')],
  advice: 'Install Chromium or Chrome, and put it on PATH or give its full path in LANEWISE_CHROMIUM.',
};
