import { signal } from '@preact/signals';
import type { StorageKey } from '#kernel';
import type { Suite } from '#suite/suite';
import type { Happening, PhoneSetup, Setup } from '../engine/protocol';
import type { EngineBuild, GameCard } from '../contracts/site';
import type { Stores } from '../contracts/stores';
import { keepFiles } from './kept-files';
import { recall, remember } from './site';

/** How many of a game's automatic states are kept. */
const MAX_AUTOMATIC = 5;

/** What the list shows of a save state, and what must be kept for its sake. */
export interface StateCard {
  readonly id: string;
  readonly game: GameCard;
  readonly savedAt: number;
  /** Phone time. */
  readonly time: number;
  readonly handsets: string;
  /** A data URL. */
  readonly picture: string;
  /** Made by the player, before it went back over saves. */
  readonly automatic: boolean;
  readonly engine: EngineBuild;
  readonly files: readonly string[];
  readonly suites: readonly string[];
}

export interface State {
  readonly setup: Setup;
  /** The saves that the run has looked at: as it found them, and as it left them. */
  readonly start: Stores;
  readonly end: Stores;
  readonly history: readonly Happening[];
}

/** States share their suites, which are stored once under the names in the card. */
interface StoredState extends Omit<State, 'setup'> {
  readonly setup: Omit<Setup, 'phones'> & { readonly phones: readonly Omit<PhoneSetup, 'suite'>[] };
}

const cards = signal<readonly StateCard[]>([]);

export async function loadStates(): Promise<readonly StateCard[]> {
  return (cards.value = (await recall<StateCard>(['states'])).sort((a, b) => b.savedAt - a.savedAt));
}

/** Newest first. States go by name and vendor, as saves do, so that they outlast an update of the game. */
export function statesOf({ name, vendor }: GameCard): StateCard[] {
  return cards.value.filter(({ game }) => game.name === name && game.vendor === vendor);
}

export async function storeState(card: Omit<StateCard, 'suites'>, state: State): Promise<void> {
  const { setup } = state;
  const others = await loadStates();
  const suites = setup.phones.map(({ suite }) => `${suite.hash} ${suite.signer ?? ''}`);
  const newSuites = [...new Set(suites)].filter(
    (name) => !others.some((other) => other.suites.includes(name)),
  );
  const phones = setup.phones.map(({ profile, entry }) => ({ profile, entry }));
  await keepFiles([...new Set([card, ...others].flatMap(({ files }) => files))]);
  await remember(
    ...newSuites.map((name): [StorageKey, Suite] => [
      ['suites', name],
      setup.phones[suites.indexOf(name)].suite,
    ]),
    [['state-data', card.id], { ...state, setup: { ...setup, phones } } satisfies StoredState],
    [['states', card.id], { ...card, suites }],
  );
  await loadStates();
  for (const old of statesOf(card.game)
    .filter(({ automatic }) => automatic)
    .slice(MAX_AUTOMATIC)) {
    await deleteState(old);
  }
}

export async function readState(card: StateCard): Promise<State> {
  const [stored] = await recall<StoredState>(['state-data', card.id]);
  const suites = (await Promise.all(card.suites.map((name) => recall<Suite>(['suites', name])))).flat();
  if (!stored || suites.length < card.suites.length) throw new Error('This state has been deleted.');
  const phones = stored.setup.phones.map((phone, at) => ({ ...phone, suite: suites[at] }));
  return { ...stored, setup: { ...stored.setup, phones } };
}

export async function deleteState(card: StateCard): Promise<void> {
  const others = (await loadStates()).filter(({ id }) => id !== card.id);
  const unused = card.suites.filter((name) => !others.some(({ suites }) => suites.includes(name)));
  await remember(
    [['states', card.id], null],
    [['state-data', card.id], null],
    ...unused.map((name): [StorageKey, null] => [['suites', name], null]),
  );
  await keepFiles([...new Set(others.flatMap(({ files }) => files))]);
  cards.value = others;
}
