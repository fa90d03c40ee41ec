import { partOf } from '#tools/states/stores';
import { canvasOf } from './frame-canvas';
import type { Run } from './run';
import type { State, StateSummary } from './state-store';

/** A save state that has not been stored. */
export interface Moment {
  readonly summary: Omit<StateSummary, 'suites'>;
  readonly state: State;
}

/** The run as the page last heard of it. */
export function lastMomentOf(run: Run): Moment {
  const { game, setup, stores, build } = run.origin;
  const { time, scope, assetsUsed } = run.status.value;
  const savedAt = Date.now();
  const summary = {
    id: `${savedAt}-${crypto.getRandomValues(new Uint32Array(1))[0]}`,
    game,
    savedAt,
    time,
    handsets: setup.phones.map(({ profile }) => profile.name).join(' and '),
    picture: canvasOf(run, 0).toDataURL(),
    automatic: false,
    engine: build,
    files: [...build.files, ...assetsUsed.flatMap((name) => build.assets[name] ?? [])],
  };
  const [start, end] = [partOf(scope, stores), partOf(scope, run.stores.value)];
  return { summary, state: { setup, start, end, history: [...run.history] } };
}

/** The run as it is now. Null if its worker cannot answer, since the history may then lag behind the saves. */
export async function momentOf(run: Run): Promise<Moment | null> {
  if (!run.answers) return null;
  await run.checkpoint();
  return lastMomentOf(run);
}
