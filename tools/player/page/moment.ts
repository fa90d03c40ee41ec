import type { Setup } from '#tools/states/state';
import { partOf } from '#tools/states/stores';
import { canvasOf } from './frame-canvas';
import { MAX_KEYFRAMES, type PackedKeyframe, withKeyframes } from './packed-keyframe';
import type { Run } from './run';
import type { State, StateSummary } from './state-store';

/** After steps or a long replay, the page has had no keyframe for more than this, and asks for earlier ones too. */
const GAP_MS = 20_000;

/** A save state that has not been stored. */
export interface Moment {
  readonly summary: Omit<StateSummary, 'suites'>;
  readonly state: State;
  /** Oldest first. The last need not be of the moment itself. */
  readonly keyframes: readonly PackedKeyframe[];
}

export function newStateId(): string {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

export function handsetsOf({ phones }: Setup): string {
  return phones.map(({ profile }) => profile.name).join(' and ');
}

/** The run as the page last heard of it. */
export function lastMomentOf(run: Run): Moment {
  const { game, setup, stores, build, isImported } = run.origin;
  const { time, scope, assetsUsed } = run.status.value;
  const summary = {
    id: newStateId(),
    game,
    savedAt: Date.now(),
    time,
    handsets: handsetsOf(setup),
    picture: canvasOf(run, 0).toDataURL(),
    automatic: false,
    engine: build,
    files: [...build.files, ...assetsUsed.flatMap((name) => build.assets[name] ?? [])],
  };
  const [start, end] = [partOf(scope, stores), partOf(scope, run.stores.value)];
  return {
    summary,
    state: { setup, start, end, history: [...run.history], isImported },
    keyframes: run.keyframes,
  };
}

/** The run as it is now. Null if its worker cannot answer, since the history may then lag behind the saves. */
export async function momentOf(run: Run, takesKeyframe = false): Promise<Moment | null> {
  if (!run.answers) return null;
  const { history } = run;
  const newest = run.keyframes.at(-1)?.time ?? 0;
  const wanted = run.status.value.time - newest > GAP_MS ? MAX_KEYFRAMES : 1;
  const taken = (await run.checkpoint(takesKeyframe ? wanted : 0)).filter(({ time }) => time > newest);
  // Going back gives the run a new history.
  if (history !== run.history) return null;
  const moment = lastMomentOf(run);
  if (taken.length === 0) return moment;
  const keyframes = await withKeyframes(moment.keyframes, taken, run.origin.build);
  if (run.keyframes === moment.keyframes) run.keyframes = keyframes;
  return { ...moment, keyframes };
}
