import { Download, Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { holdsLastCopy } from '../backups';
import { formatDate, formatTime } from '../format';
import { compareVersions, newestVersionOf } from '../library';
import { attempt } from '../notices';
import { type StateSummary, deleteState, renameState } from '../state-store';
import { restoreState } from '../time-travel';
import { IconButton } from './controls';
import { revealStage } from './panel-state';

async function rename(summary: StateSummary): Promise<void> {
  const name = prompt('A name for this state:', summary.name);
  if (name !== null) await renameState(summary, name);
}

async function remove(summary: StateSummary): Promise<void> {
  const warning = (await holdsLastCopy(summary)) ? ' It holds the only copy of its saves.' : '';
  if (confirm(`Delete the state from ${formatDate(summary.savedAt)}?${warning}`)) await deleteState(summary);
}

/** One save state in the list. */
export function StateItem({ summary }: { summary: StateSummary }): VNode {
  const { game, name, automatic, reason = 'before going back' } = summary;
  const time = formatTime(summary.time);
  const isOlder = compareVersions(game, newestVersionOf(game) ?? game) < 0;
  const restore = (): void => {
    revealStage();
    attempt(() => restoreState(summary));
  };
  return (
    <li>
      <button class="item" onClick={restore}>
        <img class="picture" src={summary.picture} alt="Restore the state at" />
        <span>
          <strong class="state-name">
            {time} {name ?? (automatic ? reason : 'into the game')}
          </strong>
          <small>{formatDate(summary.savedAt)}</small>
          <small>{summary.handsets}</small>
          {isOlder && <small>Older version {game.version}</small>}
        </span>
      </button>
      <IconButton icon={Pencil} label={`Name the state at ${time}`} onClick={() => rename(summary)} />
      <IconButton
        icon={Download}
        label={`Export the state at ${time}`}
        onClick={async () => (await import('../state-files')).exportState(summary)}
      />
      <IconButton icon={Trash2} label={`Delete the state at ${time}`} onClick={() => remove(summary)} />
    </li>
  );
}
