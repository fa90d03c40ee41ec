import { computed, signal } from '@preact/signals';
import { decode } from 'cborg/extended';
import type { Bundle } from '#suite/open';
import type { Suite } from '#suite/suite';
import type { GameCard } from '../contracts/site';
import { complain } from './notices';
import { recall, remember, siteGames, urlOf } from './site';

const dropped = signal<readonly GameCard[]>([]);
/** Dropped games that the vault could not take. They last until the page closes. */
const unstored = new Map<string, Bundle>();

export const games = computed(() => [...siteGames.value, ...dropped.value]);

function shelve(cards: GameCard[]): void {
  dropped.value = cards.sort((a, b) => a.name.localeCompare(b.name));
}

export async function loadLibrary(): Promise<void> {
  shelve(await recall<GameCard>(['library']));
}

/** The files of a dropped game. */
export async function bundleOf({ id }: GameCard): Promise<Bundle | undefined> {
  return unstored.get(id) ?? (await recall<Bundle>(['bundles', id])).at(0);
}

export async function suiteOf(game: GameCard): Promise<Suite> {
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

export async function addGame(card: GameCard, bundle: Bundle): Promise<void> {
  try {
    await remember([['bundles', card.id], bundle], [['library', card.id], card]);
  } catch (error) {
    unstored.set(card.id, bundle);
    complain(`${card.name} will not stay in the library. ${(error as Error).message}`);
  }
  shelve([...dropped.value.filter(({ id }) => id !== card.id), card]);
}

/** Its saves and save states stay, for when it is added again. */
export async function removeGame({ id }: GameCard): Promise<void> {
  if (!unstored.delete(id)) await remember([['library', id], null], [['bundles', id], null]);
  shelve(dropped.value.filter((card) => card.id !== id));
}
