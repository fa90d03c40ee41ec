import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { formatTime } from '../format';
import { games } from '../library';
import { attempt } from '../notices';
import { rewindTo } from '../rewind';
import type { Run } from '../run';
import { exportRunningSaves, importInto } from '../saves';
import { statesOf } from '../state-store';
import { saveState } from '../time-travel';
import { pickFiles } from '../user-files';
import { Button, Section } from './controls';
import { StateItem } from './state-item';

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

async function chooseStates(): Promise<void> {
  for (const file of await pickFiles()) await (await import('../state-files')).importState(file);
}

async function chooseImport({ game }: Run): Promise<void> {
  for (const file of await pickFiles())
    await importInto(games.value.find(({ id }) => id === game.id) ?? game, file);
}

export function SavesTab({ run }: { run: Run }): VNode {
  const summaries = statesOf(run.game);
  return (
    <>
      <Section title="Rewind">
        <Timeline run={run} />
      </Section>
      <Section title="Save states">
        <ul class="items" aria-label="Save states">
          {summaries.map((summary) => (
            <StateItem key={summary.id} summary={summary} />
          ))}
        </ul>
        {summaries.length === 0 && (
          <p class="hint">A state brings you back to the very frame, in any game.</p>
        )}
        <div class="row">
          <Button primary onClick={saveState}>
            Save this moment
          </Button>
          <Button onClick={chooseStates}>Import a state</Button>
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
