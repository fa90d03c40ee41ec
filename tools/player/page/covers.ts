import type { GameSummary } from '../contracts/site';
import { canvasWith } from './frame-canvas';
import { suiteOf, withHandset } from './library';
import { current } from './player';
import { catalogue, readValues, writeValues } from './site';
import { isOutOfSight } from './visibility';
import { inSpareWorker } from './worker-client';

const WORKER_MS = 15_000;
/** A game has the processor and the network to itself for this much of its phone time. */
const HEAD_START_MS = 2000;

interface Cover {
  /** The build and the handset that it shows. */
  readonly of: string;
  /** A data URL, or null for a game that draws nothing by itself. */
  readonly picture: string | null;
}

const known = new Map<string, Cover>();
/** Covers are made one at a time. */
let queue: Promise<unknown> = Promise.resolve();

function isGameStarting(): boolean {
  const run = current.value;
  if (run === null) return catalogue.value.opens !== null;
  return (
    run.status.value.time < HEAD_START_MS &&
    run.fault.value === null &&
    !run.paused.value &&
    !isOutOfSight.value
  );
}

const subjectOf = ({ file, profile }: GameSummary): string => `${file} ${profile.id}`;

async function make(wanted: GameSummary): Promise<Cover> {
  const game = await withHandset(wanted);
  const phone = { suite: await suiteOf(game), profile: game.profile, entry: undefined };
  const frame = await inSpareWorker(WORKER_MS, (worker, assets) => worker.call('findCover', phone, assets));
  const cover = { of: subjectOf(game), picture: frame && canvasWith(frame, game.profile.screen).toDataURL() };
  await writeValues([['covers', game.id], cover]).catch(() => undefined);
  return cover;
}

/** A game's title screen as a data URL. One that must first be made is skipped once it `isWanted` no more. */
export async function coverOf(game: GameSummary, isWanted: () => boolean): Promise<string | null> {
  const of = subjectOf(game);
  const isCurrent = (): boolean => known.get(game.id)?.of === of;
  if (!isCurrent())
    for (const stored of await readValues<Cover>(['covers', game.id])) known.set(game.id, stored);
  if (!isCurrent()) {
    while (isWanted() && isGameStarting()) await new Promise((resolve) => setTimeout(resolve, 500));
    await (queue = queue.then(async () => {
      // A game that cannot run says why when it is played.
      if (isWanted() && !isCurrent())
        known.set(game.id, await make(game).catch(() => ({ of, picture: null })));
    }));
  }
  return known.get(game.id)?.picture ?? null;
}
