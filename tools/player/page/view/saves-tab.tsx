import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { holdsLastCopy } from '../backups';
import { formatDate, formatTime } from '../format';
import { games } from '../library';
import { attempt } from '../notices';
import type { Run } from '../run';
import { exportRunningSaves, importInto } from '../saves';
import { type StateSummary, deleteState, statesOf } from '../state-store';
import { restoreState, rewindTo, saveState } from '../time-travel';
import { pickFiles } from '../user-files';
import { Button, IconButton, Section } from './controls';
import { revealStage } from './panel-state';

function Timeline({ run }: { run: Run }): VNode {
  /** While the thumb is held, neither it nor the end of the line moves with the clock. */
  const held = useSignal<{ at: number; end: number } | null>(null);
  const now = run.status.value.time;
  const { at, end } = held.value ?? { at: now, end: now };
  return (
    <div class="timeline">
      <input
        type="range"
        aria-label="Go back to an earlier moment"
        aria-valuetext={formatTime(at)}
        max={end}
        step="any"
        value={at}
        onInput={({ currentTarget }) => (held.value = { at: currentTarget.valueAsNumber, end })}
        onChange={({ currentTarget }) => {
          const time = Math.floor(currentTarget.valueAsNumber);
          held.value = null;
          attempt(() => rewindTo(() => time));
        }}
      />
      <time>{formatTime(at)}</time>
    </div>
  );
}

async function remove(summary: StateSummary): Promise<void> {
  const warning = (await holdsLastCopy(summary)) ? ' It holds the only copy of its saves.' : '';
  if (confirm(`Delete the state from ${formatDate(summary.savedAt)}?${warning}`)) await deleteState(summary);
}

async function chooseImport({ game }: Run): Promise<void> {
  for (const file of await pickFiles())
    await importInto(games.value.find(({ id }) => id === game.id) ?? game, file);
}

export function SavesTab({ run }: { run: Run }): VNode {
  const summaries = statesOf(run.game);
  const restore = (summary: StateSummary): void => {
    revealStage();
    attempt(() => restoreState(summary));
  };
  return (
    <>
      <Section title="Rewind">
        <Timeline run={run} />
      </Section>
      <Section title="Save states">
        <ul class="items" aria-label="Save states">
          {summaries.map((summary) => (
            <li key={summary.id}>
              <button
                class="item"

                onClick={() => restore(summary)}
              >
                <img class="picture" src={summary.picture} alt="Restore the state at" />
                <span>
                  <strong>
                    {formatTime(summary.time)}{' '}
                    {summary.automatic ? (summary.reason ?? 'before going back') : 'into the game'}
                  </strong>
                  <small>{formatDate(summary.savedAt)}</small>
                  <small>{summary.handsets}</small>
                </span>
              </button>
              <IconButton
                icon={Trash2}
                label={`Delete the state at ${formatTime(summary.time)}`}
                onClick={() => remove(summary)}
              />
            </li>
          ))}
        </ul>
        {summaries.length === 0 && (
          <p class="hint">A state brings you back to the very frame, in any game.</p>
        )}
        <div class="row">
          <Button primary onClick={saveState}>
            Save this moment
          </Button>
        </div>
      </Section>
      <Section title="The game's own saves">
        <p class="hint">
          One file, the same as <code>softkey saves</code> writes and reads.
        </p>
        <div class="row">
          <Button onClick={() => exportRunningSaves()}>Export</Button>
          <Button onClick={() => chooseImport(run)}>Import</Button>
        </div>
      </Section>
    </>
  );
}
