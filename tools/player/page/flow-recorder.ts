import { signal } from '@preact/signals';
import type { Settings } from '#driver/session/settings';
import type { RecordedShot } from '../contracts/services';
import { adjustmentsIn } from './game-settings';
import { bundleOf } from './library';
import { showInfo } from './notices';
import { activePhone, current, gameSettings, mayLeave, restart } from './player';
import type { Run } from './run';
import { server } from './site';

interface Recording {
  readonly run: Run;
  readonly settings: Settings;
  readonly shots: readonly RecordedShot[];
}

export const recording = signal<Recording | null>(null);
/** The command that runs the flow that was written last. */
export const writtenFlow = signal<string | null>(null);

mayLeave.add(() => {
  if (recording.value !== null && !confirm('Discard the flow that is being recorded?')) return false;
  recording.value = null;
  return true;
});

export async function startRecording(): Promise<void> {
  writtenFlow.value = null;
  const run = await restart({ asFlow: true });
  if (run === null || run !== current.value) return;
  recording.value = { run, settings: adjustmentsIn(gameSettings.value), shots: [] };
  // A rewind takes back the checks that came after it, as it does the keys.
  run.status.subscribe(({ time }) => {
    const present = recording.peek();
    if (present?.run === run && present.shots.some((shot) => shot.time > time)) {
      recording.value = { ...present, shots: present.shots.filter((shot) => shot.time <= time) };
    }
  });
}

/** The screens of these phones now. There are none until every phone has one, because a flow waits for that. */
async function shotsOf(run: Run, phones: readonly number[]): Promise<RecordedShot[]> {
  if (!run.answers) return [];
  await run.checkpoint();
  const { time, phones: statuses } = run.status.value;
  if (!statuses.every(({ hasScreen }) => hasScreen)) return [];
  return phones.map((phone) => ({ time, phone, rgba: run.frames[phone].rgba }));
}

/** Makes the flow compare the screen of this moment. */
export async function checkScreen(): Promise<void> {
  const shots = await shotsOf(recording.value!.run, [activePhone.value]);
  if (shots.length === 0) showInfo('The game shows no screen yet, so there is nothing to check.');
  recording.value &&= { ...recording.value, shots: [...recording.value.shots, ...shots] };
}

export async function finishRecording(name: string): Promise<void> {
  const { run, settings, shots } = recording.value!;
  const { seed, cpu, phones } = run.setup;
  run.paused.value = true;
  const lastShots = await shotsOf(run, [...phones.keys()]);
  writtenFlow.value = await server!.call('writeFlow', {
    name,
    gameId: run.game.id,
    profiles: phones.map(({ profile }) => profile),
    hasGrown: run.status.value.phones.some(({ hasGrown }) => hasGrown),
    settings,
    entry: phones[0].entry,
    seed,
    cpu,
    log: run.history.filter((entry) => 'input' in entry),
    shots: [...shots, ...lastShots],
    until: run.status.value.time,
    bundle: await bundleOf(run.game),
  });
  recording.value = null;
  // The recorded run stores nothing, so play goes on in one that does.
  await restart();
}
