// Times the restoring of a state, through the built command and the player. The states stay in FOLDER for the next
// run. Usage: node tools/dev/run.js tools/dev/checkpoints/restore-time.ts FOLDER SECONDS_OF_PLAY MIDLET...
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { packageRoot } from '#tools/node/paths';
import { launchChromium } from '../bench/player/chromium';
import { startPlayer } from '../bench/player/served';
import { keySteps } from './key-steps';

/** In the page's clock: when a key last went down, and when each picture was shown. */
declare const seen: { key: number; frames: number[] };

const RUNS = 5;
const STATE = 'played.softkey-state';
/** Long enough for any restore that is worth timing, and for the game's next frame. */
const SETTLE_MS = 1200;

async function median(measure: () => number | Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

function timeCommand(midlet: string, folder: string, ...words: string[]): number {
  const began = performance.now();
  const command = [join(packageRoot, 'dist', 'softkey.cjs'), 'run', midlet, '--headless', ...words];
  const { status, stderr } = spawnSync(process.execPath, command, {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(stderr.toString());
  return performance.now() - began;
}

function watchPage(): void {
  Object.assign(window, { seen: { key: 0, frames: [] } });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image: ImageData, x: number, y: number): void {
    if (this.canvas === document.querySelector('canvas')) seen.frames.push(performance.now());
    Reflect.apply(putImageData, this, [image, x, y]);
  };
  addEventListener('keydown', ({ timeStamp }) => (seen.key = timeStamp), true);
}

/** The time from a key until the paused game shows the restored moment, and has stepped to its next frame. */
async function timeKey(page: Page, key: string): Promise<number> {
  let total = 0;
  for (const each of [key, '.']) {
    await page.keyboard.press(each);
    await page.waitForTimeout(each === key ? SETTLE_MS : SETTLE_MS / 4);
    await page.waitForFunction(() => !document.querySelector('progress'));
    total += await page.evaluate(() => Math.max(0, seen.frames.at(-1)! - seen.key));
  }
  return total;
}

async function timePlayer(page: Page, folder: string, isImported: boolean): Promise<string> {
  await page.waitForFunction(() => seen.frames.length > 1 && !document.querySelector('progress'));
  if (!isImported) {
    await page.getByRole('tab', { name: 'Saves' }).click();
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: /^Import a state/ }).click();
    await (await chooser).setFiles(join(folder, STATE));
    await page.getByText('Restored to').waitFor();
    await page.waitForTimeout(SETTLE_MS);
  }
  const elsewhere = await median(async () => {
    await page.getByRole('button', { name: 'More' }).click();
    await page.getByRole('button', { name: 'Restart', exact: true }).click();
    await page.waitForTimeout(SETTLE_MS);
    await page.keyboard.press('.');
    return timeKey(page, 'F9');
  });
  const within = await median(() => timeKey(page, 'F9'));
  const rewind = await median(() => timeKey(page, 'z'));
  return `the player ${elsewhere} ms from another run, ${within} ms within its run, and ${rewind} ms to rewind`;
}

const [root, seconds, ...midlets] = process.argv.slice(2);
const browser = await launchChromium();
for (const midlet of midlets.map((path) => resolve(path))) {
  const folder = resolve(root, `${basename(midlet)}-${seconds}`);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, STATE)))
    timeCommand(midlet, folder, '--steps', keySteps(Number(seconds)), '--save-state', STATE);
  const opening = await median(() => timeCommand(midlet, folder, '--for', '0ms'));
  const command = await median(() => timeCommand(midlet, folder, '--state', STATE, '--for', '100ms'));

  const isImported = existsSync(join(folder, 'data'));
  // With steps, it does not resume.
  const server = await startPlayer([midlet, '--steps', '{wait: 1ms}'], folder);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(1_200_000);
  await page.addInitScript(watchPage);
  await page.goto(server.url);
  const player = await timePlayer(page, folder, isImported).finally(() =>
    page.close().then(() => server.stop()),
  );
  const size = Math.round(statSync(join(folder, STATE)).size / 1024);
  console.log(
    `${basename(midlet)}, ${size} KB: the command ${command} ms, or ${opening} ms only to open the JAR; ${player}`,
  );
}
await browser.close();
