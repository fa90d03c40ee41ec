// Measures the built player in Chromium: node tools/dev/run.js tools/dev/bench/player/player-bench.ts [PART...]
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { packageRoot } from '#tools/node/paths';
import { launchChromium } from './chromium';
import { startPlayer } from './served';

/** What the page has seen, in its own clock. `green` is of the pixel in the middle of a frame's left edge. */
declare const seen: { frames: { at: number; green: number }[]; keys: number[] };

const WARM_UP_MS = 2000;
const RATE_SECONDS = 20;
const KEY_PRESSES = 60;
const DEEP_SPACE =
  '{repeat: {times: 1000, steps: [{hold: {key: [FIRE, LEFT], for: 850ms}}, {hold: {key: [FIRE, RIGHT], for: 850ms}}]}}';

const folder = mkdtempSync(join(tmpdir(), 'softkey-bench-'));
const browser = await launchChromium();

function watchPage(): void {
  Object.assign(window, { seen: { frames: [], keys: [] } });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image: ImageData, x: number, y: number): void {
    // Filters and covers draw on other canvases.
    if (this.canvas === document.querySelector('canvas'))
      seen.frames.push({
        at: performance.now(),
        green: image.data[image.width * (image.height >> 1) * 4 + 1],
      });
    Reflect.apply(putImageData, this, [image, x, y]);
  };
  addEventListener('keydown', ({ timeStamp }) => seen.keys.push(timeStamp));
}

function paced(): string {
  copyFileSync(join(packageRoot, 'tools/dev/bench/scenes.jar'), join(folder, 'paced.jar'));
  writeFileSync(
    join(folder, 'paced.jad'),
    'MIDlet-Jar-URL: paced.jar\nBench-Scene: paced\nBench-Frames: 1000000\n',
  );
  return 'paced.jad';
}

async function playing(
  words: string[],
  measure: (page: Page, downloads: Promise<number>[]) => Promise<string>,
): Promise<void> {
  const server = await startPlayer(words, folder);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const downloads: Promise<number>[] = [];
  page.setDefaultTimeout(600_000);
  page.on('response', (response) =>
    downloads.push(
      response.body().then(
        (body) => gzipSync(body).length,
        () => 0,
      ),
    ),
  );
  await page.addInitScript(watchPage);
  await page.goto(server.url);
  await page.waitForFunction(() => seen.frames.length > 1 && !document.querySelector('progress'));
  console.log(`${words[0].replace(/.*[\\/]/, '')}: ${await measure(page, downloads)}`);
  await page.close();
  await server.stop();
  rmSync(join(folder, 'data'), { recursive: true });
}

async function firstFrame(page: Page, downloads: Promise<number>[]): Promise<string> {
  const bytes = (await Promise.all(downloads)).reduce((sum, size) => sum + size);
  return `first frame after ${Math.round(await page.evaluate(() => seen.frames[1].at))} ms and ${Math.round(bytes / 1000)} KB gzipped`;
}

async function frameRate(page: Page): Promise<string> {
  await page.keyboard.down('Enter');
  await page.waitForTimeout(WARM_UP_MS);
  await page.evaluate(() => (seen.frames.length = 0));
  await page.waitForTimeout(RATE_SECONDS * 1000);
  const times = await page.evaluate(() => seen.frames.map(({ at }) => at));
  const gaps = times
    .slice(1)
    .map((time, at) => time - times[at])
    .sort((a, b) => a - b);
  const rate = (1000 * gaps.length) / (times.at(-1)! - times[0]);
  return `${rate.toFixed(1)} frames a second; 99% of gaps under ${Math.ceil(gaps[Math.floor(gaps.length * 0.99)])} ms`;
}

/** The probe midlet turns red while a key is down, at the next turn of its 33 ms loop. */
async function keyDelay(page: Page): Promise<string> {
  for (let press = 0; press < KEY_PRESSES; press++) {
    await page.keyboard.press('9', { delay: 100 });
    await page.waitForTimeout(100 + ((press * 7) % 33));
  }
  const { keys, frames } = await page.evaluate(() => seen);
  const delays = keys
    .map((key) => frames.find(({ at, green }) => at > key && green === 0)!.at - key)
    .sort((a, b) => a - b);
  return `a key shows after ${Math.round(delays[KEY_PRESSES / 2])} ms (median), ${Math.round(delays.at(-1)!)} ms at worst`;
}

/** How long a key takes to change the picture of a paused game for the last time. */
async function jumpTime(page: Page, key: string): Promise<number> {
  await page.keyboard.press('p');
  await page.waitForTimeout(2000);
  await page.keyboard.press(key);
  await page.waitForTimeout(3000);
  const time = await page.evaluate(() => Math.round(seen.frames.at(-1)!.at - seen.keys.at(-1)!));
  await page.keyboard.press('p');
  return time;
}

async function goingBack(page: Page): Promise<string> {
  await page.keyboard.press('F6');
  const time = (await page.getByText('State saved at').textContent())!.slice('State saved at '.length, -1);
  // Another game, so that nothing of the run is left.
  await page.getByRole('button', { name: 'Play Pong' }).click();
  await page.waitForFunction(() => document.title.startsWith('Pong'));
  await page
    .getByRole('button', { name: /^Play / })
    .first()
    .click();
  await page.waitForFunction(() => !document.title.startsWith('Pong'));
  const began = performance.now();
  await page.keyboard.press('F9');
  await page.getByText('Restored to').waitFor();
  const restore = performance.now() - began;
  // Each of the three copies needs as long again, one after the other.
  await page.waitForTimeout(4 * restore + 5000);
  const [rewind, again] = [await jumpTime(page, 'z'), await jumpTime(page, 'F9')];
  return `a state at ${time} restores in ${(restore / 1000).toFixed(1)} s, and again in ${again} ms; a rewind takes ${rewind} ms`;
}

const PARTS: Record<string, () => Promise<void>> = {
  async start() {
    for (const midlet of ['pong', 'deep-space', paced()]) await playing([midlet], firstFrame);
  },
  async rate() {
    await playing(['deep-space', '--steps', '[{wait: 1s}, {press: [FIRE, FIRE]}]'], frameRate);
    await playing([paced()], frameRate);
  },
  key: () => playing([join(packageRoot, 'test/player/probe.ts')], keyDelay),
  async restore() {
    await playing(['deep-space', '--steps', `[${DEEP_SPACE}]`], goingBack);
    await playing([paced(), '--steps', '[{wait: 30m}]'], goingBack);
  },
};

for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
await browser.close();
rmSync(folder, { recursive: true });
