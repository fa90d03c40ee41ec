import { signal } from '@preact/signals';
import type { StorageKey } from '#kernel';
import type { Suite } from '#suite/suite';
import { type PackedHistory, packHistory, unpackHistory } from '#tools/states/packed-history';
import { type PhoneSetup, type Setup, type State as Replayable, isSameGame } from '#tools/states/state';
import type { WorkerBuild, GameSummary } from '../contracts/site';
import type { Stores } from '#tools/states/stores';
import { keepFiles } from './kept-files';
import type { Moment } from './moment';
import { attempt } from './notices';
import type { PackedKeyframe } from './packed-keyframe';
import { readValues, scope, writeValues } from './site';

/** Why the player made a state by itself, in the words that the list shows. */
export type BackupReason = 'before going back' | 'could not be saved' | 'where you left it';

/** What the list shows of a save state, and what must be kept for its sake. */
export interface StateSummary {
  readonly id: string;
  readonly game: GameSummary;
  readonly savedAt: number;
  /** Phone time. */
  readonly time: number;
  /** What the user has called it. */
  readonly name?: string;
  readonly handsets: string;
  /** A data URL. */
  readonly picture: string;
  /** Whether the player made it as a backup of saves. */
  readonly automatic: boolean;
  /** Release 0.1 gave none, and made backups only before going back. */
  readonly reason?: BackupReason;
  /** The worker build that the state replays on. */
  readonly engine: WorkerBuild;
  readonly files: readonly string[];
  readonly suites: readonly string[];
}

export interface State extends Replayable {
  /** In a backup, the prefixes of the saves that it was made to keep. */
  readonly backedUp?: readonly StorageKey[];
  /** Whether its run began at a state from a file. Such a run stores only its game's own saves. */
  readonly isImported?: boolean;
}

/** States share their suites, which are stored once under the names in the summary. */
interface StoredState extends Omit<State, 'setup' | 'history'> {
  /** Release 0.1 did not pack it. */
  readonly history: PackedHistory | State['history'];
  readonly setup: Omit<Setup, 'phones'> & { readonly phones: readonly Omit<PhoneSetup, 'suite'>[] };
}

const summaries = signal<readonly StateSummary[]>([]);
const finalSaves = new Map<string, Stores | undefined>();

/** Tells the site's other tabs that the list has changed. Another browser learns of it when it gets the focus. */
const otherTabs = new BroadcastChannel(`softkey states ${scope}`);
otherTabs.onmessage = () => attempt(loadStates);
addEventListener('focus', () => void loadStates().catch(() => undefined));

export async function loadStates(): Promise<readonly StateSummary[]> {
  return (summaries.value = (await readValues<StateSummary>(['states'])).sort(
    (a, b) => b.savedAt - a.savedAt,
  ));
}

/** Newest first. States go by name and vendor, as saves do, so that they outlast an update of the game. */
export function statesOf(wanted: GameSummary): StateSummary[] {
  return summaries.value.filter(({ game }) => isSameGame(game, wanted));
}

/** States share files and suites, so one tab must not delete what another is about to rely on. */
async function exclusively<T>(job: () => Promise<T>): Promise<T> {
  const result = await (isSecureContext ? navigator.locks.request(`softkey states ${scope}`, job) : job());
  await loadStates();
  otherTabs.postMessage(null);
  return result;
}

export function storeState(moment: Moment): Promise<StateSummary> {
  return exclusively(() => store(moment));
}

/** Changes a state that has not been deleted meanwhile. */
function amend(id: string, change: (summary: StateSummary) => [StorageKey, unknown]): Promise<void> {
  return exclusively(async () => {
    const summary = (await loadStates()).find((each) => each.id === id);
    if (summary !== undefined) await writeValues(change(summary));
  });
}

export function renameState({ id }: StateSummary, name: string): Promise<void> {
  return amend(id, (summary) => [['states', id], { ...summary, name: name.trim() || undefined }]);
}

export function setKeyframes(id: string, keyframes: readonly PackedKeyframe[]): Promise<void> {
  return amend(id, () => [['state-keyframes', id], keyframes]);
}

async function store({ summary, state, keyframes }: Moment): Promise<StateSummary> {
  const { setup } = state;
  const others = await loadStates();
  const suites = setup.phones.map(({ suite }) => `${suite.hash} ${suite.signer ?? ''}`);
  const newSuites = [...new Set(suites)].filter(
    (name) => !others.some((other) => other.suites.includes(name)),
  );
  const phones = setup.phones.map(({ profile, entry }) => ({ profile, entry }));
  await keepFiles([...new Set([summary, ...others].flatMap(({ files }) => files))]);
  await writeValues(
    ...newSuites.map((name): [StorageKey, Suite] => [
      ['suites', name],
      setup.phones[suites.indexOf(name)].suite,
    ]),
    [
      ['state-data', summary.id],
      { ...state, setup: { ...setup, phones }, history: packHistory(state.history) } satisfies StoredState,
    ],
    [['state-keyframes', summary.id], keyframes],
    [['states', summary.id], { ...summary, suites }],
  );
  return { ...summary, suites };
}

export async function readState(summary: StateSummary): Promise<Moment> {
  const [[stored], [keyframes = []], ...found] = await Promise.all([
    readValues<StoredState>(['state-data', summary.id]),
    readValues<PackedKeyframe[]>(['state-keyframes', summary.id]),
    ...summary.suites.map((name) => readValues<Suite>(['suites', name])),
  ]);
  const suites = found.flat();
  if (!stored || suites.length < summary.suites.length) throw new Error('This state has been deleted.');
  const phones = stored.setup.phones.map((phone, at) => ({ ...phone, suite: suites[at] }));
  const history = 'kinds' in stored.history ? unpackHistory(stored.history) : stored.history;
  return { summary, state: { ...stored, setup: { ...stored.setup, phones }, history }, keyframes };
}

/** The saves that a state ended with. A state never changes, so each is read once. */
export async function finalSavesOf({ id }: StateSummary): Promise<Stores | undefined> {
  if (!finalSaves.has(id)) finalSaves.set(id, (await readValues<StoredState>(['state-data', id])).at(0)?.end);
  return finalSaves.get(id);
}

export function deleteState(summary: StateSummary): Promise<void> {
  return exclusively(() => remove(summary));
}

async function remove(summary: StateSummary): Promise<void> {
  const others = (await loadStates()).filter(({ id }) => id !== summary.id);
  const unused = summary.suites.filter((name) => !others.some(({ suites }) => suites.includes(name)));
  await writeValues(
    [['states', summary.id], null],
    [['state-data', summary.id], null],
    [['state-keyframes', summary.id], null],
    ...unused.map((name): [StorageKey, null] => [['suites', name], null]),
  );
  await keepFiles([...new Set(others.flatMap(({ files }) => files))]);
}
