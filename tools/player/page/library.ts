import { computed, signal } from '@preact/signals';
import { decode } from 'cborg/extended';
import type { StorageKey } from '#kernel';
import type { Bundle } from '#suite/open';
import type { Suite } from '#suite/suite';
import { isSameGame } from '#tools/states/state';
import type { GameSummary } from '../contracts/site';
import { showError } from './notices';
import { catalogue, readValues, site, urlOf, writeValues } from './site';
import { inSpareWorker } from './worker-client';

const TRIAL_MS = 15_000;

const dropped = signal<readonly GameSummary[]>([]);
/** Dropped games that storage could not take. They last until the page closes. */
const unstored = new Map<string, Bundle>();

/** When each game was last started, by its id. */
const playedAt = new Map<string, number>();

export const games = computed(() => [...catalogue.value.games, ...dropped.value]);
/** Becomes true once the stored games, and the times at which they were played, have been read. */
export const isLibraryLoaded = signal(false);

function setDropped(summaries: GameSummary[]): void {
  dropped.value = summaries.sort((a, b) => a.name.localeCompare(b.name));
}

export async function loadLibrary(): Promise<void> {
  const [summaries, played] = await Promise.all([
    readValues<GameSummary>(['library']),
    readValues<{ id: string; at: number }>(['played']),
  ]);
  for (const { id, at } of played) if (!playedAt.has(id)) playedAt.set(id, at);
  setDropped(summaries);
  isLibraryLoaded.value = true;
}

export function notePlayed({ id }: GameSummary): void {
  playedAt.set(id, Date.now());
  // Only the order of the library depends on it, and the game says so if storage is failing.
  writeValues([['played', id], { id, at: Date.now() }]).catch(() => undefined);
}

/** The ids of the games that have been played, latest first. */
export function recentIds(): string[] {
  return [...playedAt].sort(([, a], [, b]) => b - a).map(([id]) => id);
}

/** The library's highest version of a game. */
export function newestVersionOf(game: Pick<GameSummary, 'name' | 'vendor'>): GameSummary | undefined {
  const versions = games.value.filter((each) => isSameGame(each, game));
  return versions.sort((a, b) => compareVersions(b, a)).at(0);
}

/** The library's present entry for a game. A state may hold a version that the library no longer has. */
export function inLibrary(game: GameSummary): GameSummary {
  return games.value.find(({ id }) => id === game.id) ?? newestVersionOf(game) ?? game;
}

export function compareVersions(a: GameSummary, b: GameSummary): number {
  return a.version.localeCompare(b.version, 'en', { numeric: true });
}

/** The files of a dropped game. */
export async function bundleOf({ id }: GameSummary): Promise<Bundle | undefined> {
  return unstored.get(id) ?? (await readValues<Bundle>(['bundles', id])).at(0);
}

export async function suiteOf(game: GameSummary): Promise<Suite> {
  const { name, file } = game;
  if (file === undefined) {
    const bundle = await bundleOf(game);
    if (bundle === undefined) throw new Error(`${name} has been removed from the library.`);
    return (await import('#suite/open')).openSuite(bundle);
  }
  const response = await fetch(urlOf(file));
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
  const unzipped = new Response(response.body!.pipeThrough(new DecompressionStream('gzip')));
  return decode(new Uint8Array(await unzipped.arrayBuffer())) as Suite;
}

export async function addGame(summary: GameSummary, bundle: Bundle): Promise<void> {
  try {
    await writeValues([['bundles', summary.id], bundle], [['library', summary.id], summary]);
  } catch (error) {
    unstored.set(summary.id, bundle);
    showError(`${summary.name} will not stay in the library. ${(error as Error).message}`);
  }
  setDropped([...dropped.value.filter(({ id }) => id !== summary.id), summary]);
}

/** The game with its final choice of handset. Trial runs take a while, so they wait until the choice is needed. */
export async function withHandset(game: GameSummary): Promise<GameSummary> {
  const latest = dropped.value.find(({ id }) => id === game.id) ?? game;
  if (!game.needsTrial || !latest.needsTrial) return game.needsTrial ? latest : game;
  const suite = await suiteOf(game);
  // If they fail, the choice that was made without them stands.
  const choice = await inSpareWorker(TRIAL_MS, (worker, assets) =>
    worker.call('chooseHandset', suite, site.devices, assets),
  ).catch(() => ({}));
  const chosen = { ...game, ...choice, needsTrial: false };
  if (dropped.value.includes(latest)) {
    setDropped([...dropped.value.filter((other) => other !== latest), chosen]);
    if (!unstored.has(game.id)) await writeValues([['library', game.id], chosen]).catch(showError);
  }
  return chosen;
}

/** Its saves and save states stay, for when it is added again. */
export async function removeGame({ id }: GameSummary): Promise<void> {
  if (!unstored.delete(id))
    await writeValues(
      ...['library', 'bundles', 'covers', 'played'].map((kind): [StorageKey, null] => [[kind, id], null]),
    );
  setDropped(dropped.value.filter((summary) => summary.id !== id));
}
