import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export const chromiumPath: string | undefined =
  process.env.CHROME_PATH ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

export function launchChromium(): Promise<Browser> {
  if (chromiumPath === undefined) throw new Error('There is no Chromium on PATH or in CHROME_PATH');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}
