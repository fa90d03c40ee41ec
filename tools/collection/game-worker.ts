// The worker's side of `softkey corpus`. The network is always off, and nothing is saved.
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { PNG } from 'pngjs';
import { contactSheet } from '#driver/capture/contact-sheet';
import { survey } from '#driver/monkey/survey';
import type { Picture } from '#driver/session/report';
import { Session } from '#driver/session/session';
import { InputError } from '#kernel/input-error';
import { forgetInputs } from '#tools/node/files';
import { openBundle } from '#tools/node/install/open';
import { type Port, serveJobs } from '#tools/node/job-worker';
import { nodeHost } from '#tools/node/node-host';
import { loadDevice, setUp } from '#tools/node/open-device';
import { encodePng } from '#tools/node/png';
import { scriptGuard } from '#tools/node/scripts/guard';
import { hasForeignScript } from '#tools/node/scripts/process';
import { type Game, type PlaySettings, type Played, unplayed } from './game';
import { factsOf, hashOfJar, iconOf } from './identity';

const MAX_ERROR_LENGTH = 2000;
/** The handset in whose font the sheets are captioned. */
const LETTERING = 'nokia-6300';

/** A thread gives null for a script, which needs a process. */
async function play(folder: string, file: string, settings: PlaySettings): Promise<Played | null> {
  forgetInputs();
  const began = performance.now();
  const path = join(folder, file);
  let game: Game = { ...unplayed(file, 'refused', null), hash: hashOfJar(path) };
  const pngs: Played['pngs'] = {};
  try {
    const loaded = await openBundle(path);
    if (!isMainThread && hasForeignScript([{ suite: loaded }])) return null;
    game = { ...game, ...factsOf(loaded) };
    pngs.icon = iconOf(loaded);
    const { suite, profile } = await setUp(loaded, settings);
    const guard = scriptGuard([{ suite }]);
    const start = (): Promise<Session> =>
      Session.start({
        phones: [{ suite, profile, host: nodeHost({ print() {} }) }],
        seed: settings.seed,
        guard,
      });
    const session = await start();
    let firstScreenMs: number | null = null;
    const noteFirstScreen = (): void => void (firstScreenMs = Math.round(performance.now() - began));
    const { pictures, reached, screens } = await survey(session, settings.span, noteFirstScreen, start);
    const [{ errors, frames, phone }] = session.handsets;
    const unharmed = ({ nothing: 'blank', splash: 'stuck', menus: 'ok', play: 'ok' } as const)[reached];
    const result = phone.state === 'failed' ? 'failed' : errors.length > 0 ? 'threw' : unharmed;
    const error =
      errors.length > 0 ? (errors[0].stack || errors[0].message).slice(0, MAX_ERROR_LENGTH) : null;
    const timesRealTime = Math.round(session.now / (performance.now() - began));
    [pngs.opening, pngs.play] = pictures.map(encodePng);
    game = {
      ...game,
      handset: profile.id,
      result,
      reached,
      screens,
      frames,
      error,
      firstScreenMs,
      timesRealTime,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    game = { ...game, error: error.message };
  }
  return { game, pngs };
}

function pictureIn(png: Uint8Array): Picture {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  const pixels = new Int32Array(width * height);
  for (let at = 0; at < pixels.length; at++) pixels[at] = 0xff000000 | (data.readInt32BE(at * 4) >>> 8);
  return { width, height, pixels };
}

/** Draws a contact sheet, as a PNG. */
async function sheet(
  entries: { caption: string; failed: boolean; pngs: Uint8Array[] }[],
): Promise<Uint8Array> {
  const decoded = entries.map((entry) => ({ ...entry, pictures: entry.pngs.map(pictureIn) }));
  return encodePng(contactSheet(decoded, await loadDevice(LETTERING), nodeHost({ print() {} })));
}

export interface GameJobs {
  play: typeof play;
  sheet: typeof sheet;
}

export function serveGames(port: Port, warm: () => void): void {
  serveJobs(port, {
    play: (...args) => play(...args).finally(warm),
    sheet,
  } satisfies GameJobs);
}
