// Compares the player's CPU time with that of a player that takes no keyframes and keeps no moment. The two play side
// by side, each with a browser and a server of its own. It reads /proc, so it needs Linux.
// Usage: node tools/dev/run.js tools/dev/checkpoints/player-cpu.ts MIDLET...
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { launchChromium } from '../bench/player/chromium';
import { startPlayer } from '../bench/player/served';
import { keySteps } from './key-steps';

const [WARM_UP_MS, MEASURED_MS] = [12_000, 30_000];
/** The call that takes keyframes in the worker's code, and the timer that writes the moment in the page's. */
const CUTS = [
  /(?<=keepKeyframe\([^()]*\)\{)/,
  /(?<=#[\w$]+\(\)\{)(?=this\.#[\w$]+!==null\|\|!this\.#[\w$]+\|\|)/,
];

function cpuMsOf(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce(
    (sum, id) => sum + parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8')) / 1e6,
    0,
  );
}

/** Gives the cuts that have not been made yet. */
async function cutRewinding(page: Page): Promise<Set<RegExp>> {
  const left = new Set(CUTS);
  await page.context().route('**/*.js', async (route) => {
    const response = await route.fetch();
    let body = await response.text();
    for (const cut of CUTS) body = body.replace(cut, () => (left.delete(cut), 'return;'));
    await route.fulfill({ response, body });
  });
  return left;
}

async function cpuTimeOf(midlet: string, rewinds: boolean): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'softkey-bench-'));
  const words = [midlet, '--seed', '1', '--steps', keySteps(20)];
  const [browser, server] = await Promise.all([launchChromium(), startPlayer(words, folder)]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const uncut = rewinds ? new Set() : await cutRewinding(page);
    const protocol = await browser.newBrowserCDPSession();
    const used = async (): Promise<number> => {
      const { processInfo } = await protocol.send('SystemInfo.getProcessInfo');
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, cpuMsOf(server.pid));
    };
    await page.goto(server.url);
    await page.waitForFunction(() => document.querySelector('canvas') && !document.querySelector('progress'));
    await sleep(WARM_UP_MS);
    if (uncut.size > 0) throw new Error(`The player's code no longer has ${[...uncut].join(' or ')}`);
    const before = await used();
    await sleep(MEASURED_MS);
    return (await used()) - before;
  } finally {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(folder, { recursive: true });
  }
}

for (const midlet of process.argv.slice(2).map((path) => resolve(path))) {
  const [alone, rewinding] = await Promise.all([cpuTimeOf(midlet, false), cpuTimeOf(midlet, true)]);
  const ratio = (rewinding / alone).toFixed(2);
  console.log(
    `${basename(midlet)}: ${alone.toFixed(0)} ms alone, ${rewinding.toFixed(0)} ms with rewind, ${ratio} times`,
  );
}
