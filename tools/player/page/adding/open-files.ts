import { decodeText } from '#suite/text';
import { messageOf } from '#tools/rpc/peer';
import { STATE_ENDING } from '#tools/states/state';
import type { GameSummary } from '../../contracts/site';
import { games } from '../library';
import { showError, showInfo, task } from '../notices';
import { current, play } from '../player';
import { importInto } from '../saves';
import { bytesOf } from '../user-files';
import { addGames } from './add-games';
import { findFiles } from './found-files';

const PROBLEMS_SHOWN = 3;
const HEAD_BYTES = 4096;

/** The game whose exported saves a file holds. Undefined if it is no such file. */
async function ownerOfSaves(file: File): Promise<GameSummary | undefined> {
  const head = decodeText(await bytesOf(file.slice(0, HEAD_BYTES)));
  if (!/^\s*\{/.test(head) || !head.includes('"softkeySaves"')) return undefined;
  const [vendor, name] = ['vendor', 'name'].map(
    (key) => JSON.parse(new RegExp(`"${key}":\\s*("(?:[^"\\\\]|\\\\.)*")`).exec(head)?.[1] ?? '""') as string,
  );
  const running = games.value.filter(({ id }) => id === current.value?.game.id);
  const owner = [...running, ...games.value].find((game) => game.name === name && game.vendor === vendor);
  if (owner === undefined) throw new Error(`${file.name} holds the saves of ${name}. Add that game first.`);
  return owner;
}

/** Adds games to the library, and imports saves. If it is all about one game, that starts. */
export async function openFiles(
  dropped: readonly (File | FileSystemEntry)[],
  onPlay: () => void,
): Promise<void> {
  const states = dropped.filter((item) => item instanceof File && item.name.endsWith(STATE_ENDING)) as File[];
  if (states.length > 0) {
    const rest = dropped.filter((item) => !states.includes(item as File));
    if (rest.length > 0) await openFiles(rest, onPlay);
    onPlay();
    for (const file of states) await (await import('../state-files')).importState(file);
    return;
  }
  const problems: string[] = [];
  const onProblem = (error: unknown): void => void problems.push(messageOf(error));
  const isSaves = async (item: File | FileSystemEntry): Promise<boolean> =>
    item instanceof File && (await ownerOfSaves(item).catch(() => true)) !== undefined;
  const kinds = await Promise.all(dropped.map(isSaves));
  const saves = dropped.filter((_, at) => kinds[at]) as File[];

  const files = await findFiles(
    dropped.filter((_, at) => !kinds[at]),
    onProblem,
  );
  const onProgress = (done: number, total: number): void =>
    void (task.value = { label: 'Adding games', done, total });
  const added = await addGames(files, onProblem, onProgress).finally(() => (task.value = null));
  if (problems.length > 0) {
    const more = problems.length - PROBLEMS_SHOWN;
    showError(
      [
        ...problems.slice(0, PROBLEMS_SHOWN),
        ...(more > 0 ? [`${more} more files could not be added.`] : []),
      ].join('\n'),
    );
  } else if (files.length + saves.length === 0) showError('There is no JAR in that folder.');
  if (added.length > 1) showInfo(`Added ${added.length} games.`);

  if (added.length === 1 || saves.length > 0) onPlay();
  for (const file of saves) await importInto((await ownerOfSaves(file))!, file);
  if (added.length === 1 && saves.length === 0) await play(added[0]);
}
