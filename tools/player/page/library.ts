import { computed, signal } from '@preact/signals';
import { decode } from 'cborg/extended';
import type { Bundle } from '#suite/open';
import type { Suite } from '#suite/suite';
import type { GameSummary } from '../contracts/site';
import { showError } from './notices';
import { readValues, writeValues, siteGames, urlOf } from './site';

const dropped = signal<readonly GameSummary[]>([]);
/** Dropped games that storage could not take. They last until the page closes. */
const unstored = new Map<string, Bundle>();

export const games = computed(() => [...siteGames.value, ...dropped.value]);

function setDropped(summaries: GameSummary[]): void {
  dropped.value = summaries.sort((a, b) => a.name.localeCompare(b.name));
}

export async function loadLibrary(): Promise<void> {
  setDropped(await readValues<GameSummary>(['library']));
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

/** Its saves and save states stay, for when it is added again. */
export async function removeGame({ id }: GameSummary): Promise<void> {
  if (!unstored.delete(id)) await writeValues([['library', id], null], [['bundles', id], null]);
  setDropped(dropped.value.filter((summary) => summary.id !== id));
}
