// Plays the same input on two builds of a midlet, and finds the first thing that they do differently.
import { type Host, InputError } from '#kernel';
import { printable } from '#suite/text';
import { shrink } from '../monkey/shrink';
import type { TimedInput } from '../session/input';
import type { Picture } from '../session/report';
import type { Session } from '../session/session';
import { Play, type Observation, OutputWatcher } from './play';

/** The second build runs on for so long, in case it is only a little later. */
const GRACE_MS = 200;
/** The input is shortened for at most this many times the phone time of the play. */
const SHRINK_PLAYS = 4;

/** Launches one of the two builds afresh, with a host that prints in this way. */
export type Launch = (build: 0 | 1, print: Host['print']) => Promise<Session>;

export interface Difference {
  /** What each build did at that point. One of them may have done nothing more. */
  readonly observations: readonly [Observation | undefined, Observation | undefined];
  /** When both screens show it, in whole milliseconds. */
  readonly time: number;
  readonly pictures: readonly [Picture, Picture];
  /** The least input that was found to lead to a difference. */
  readonly log: readonly TimedInput[];
}

export interface Comparison {
  readonly time: number;
  readonly frames: number;
  readonly difference: Difference | null;
}

type Pair = Difference['observations'];

const agree = (a: Observation, b: Observation): boolean =>
  a.kind === b.kind && (a.kind === 'error' || a.value === b.value);
const timeOf = (pair: Pair): number =>
  Math.ceil(Math.min(...pair.map((observation) => observation?.time ?? Infinity)));

async function watched(
  launch: Launch,
  build: 0 | 1,
  run: (session: Session, observations: Observation[]) => Promise<void>,
): Promise<{ session: Session; observations: Observation[] }> {
  const observations: Observation[] = [];
  const watch = new OutputWatcher((observation) => observations.push(observation));
  const session = await launch(build, (text, stream) => stream === 'out' && watch.print(text));
  watch.follow(session);
  await run(session, observations);
  watch.noteErrors();
  return { session, observations };
}

/** Replays a log on the second build, until it departs from what the first did. */
async function firstDifference(
  launch: Launch,
  expected: readonly Observation[],
  log: readonly TimedInput[],
  until: number,
): Promise<Pair | undefined> {
  let at = 0;
  const differs = (observations: readonly Observation[]): boolean => {
    while (at < Math.min(observations.length, expected.length) && agree(expected[at], observations[at])) at++;
    return at < Math.min(observations.length, expected.length);
  };
  const { observations } = await watched(launch, 1, async (session, seen) => {
    for (const time of [...log.map((each) => each.time), until + GRACE_MS])
      if (!differs(seen)) await session.replay(log, time);
  });
  const isExtra =
    !differs(observations) && at === expected.length && observations[at]?.time < until - GRACE_MS;
  return at < expected.length || isExtra ? [expected[at], observations[at]] : undefined;
}

/** A key's press with its release, a touch with its lift, and a call with its end. */
function movesOf(log: readonly TimedInput[]): TimedInput[][] {
  const moves: TimedInput[][] = [];
  for (const each of log) {
    const { input } = each;
    const goesOn =
      input === 'hangUp' ||
      (typeof input === 'object' && ('up' in input || 'slide' in input || 'lift' in input));
    if (!goesOn || !moves.at(-1)?.push(each)) moves.push([each]);
  }
  return moves;
}

export async function compare(launch: Launch, span: number): Promise<Comparison> {
  const first = await watched(launch, 0, (session) => new Play(session).until(span));
  const { now: time, log: played } = first.session;
  const frames = first.observations.filter(({ kind }) => kind === 'frame').length;
  if (first.observations.length > 0 && first.observations.every(({ kind }) => kind === 'error'))
    throw new InputError(
      `The first build only throws, so there is nothing to compare: ${printable(first.observations[0].value)}`,
    );
  let observations = await firstDifference(launch, first.observations, played, time);
  if (observations === undefined) return { time, frames, difference: null };

  const until = timeOf(observations) + 2 * GRACE_MS;
  let budget = span * SHRINK_PLAYS;
  const stillDiffers = async (moves: readonly TimedInput[][]): Promise<boolean> => {
    if ((budget -= until) < 0) return false;
    const log = moves.flat();
    const { observations: expected } = await watched(launch, 0, (session) => session.replay(log, until));
    const found = await firstDifference(launch, expected, log, until);
    const isAlike = found?.every((observation, at) => observation?.kind === observations![at]?.kind) === true;
    if (isAlike) observations = found;
    return isAlike;
  };
  const moves = await shrink(movesOf(played.filter((each) => each.time <= until)), stillDiffers, () => []);
  const shown = Math.ceil(
    Math.max(
      ...observations.map((observation) =>
        observation && observation.time < timeOf(observations!) + GRACE_MS ? observation.time : 0,
      ),
      timeOf(observations),
    ),
  );
  const log = moves.flat().filter((each) => each.time <= shown);
  const pictureOf = async (build: 0 | 1): Promise<Picture> =>
    (await watched(launch, build, (session) => session.replay(log, shown))).session.handsets[0].picture();
  return {
    time,
    frames,
    difference: { observations, time: shown, log, pictures: [await pictureOf(0), await pictureOf(1)] },
  };
}
