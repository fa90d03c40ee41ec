import { signal } from '@preact/signals';
import type { RecordedShot } from '../contracts/services';
import { bundleOf } from './library';
import { activePhone, current, restart } from './player';
import type { Run } from './run';
import { server } from './site';

interface Recording {
  readonly run: Run;
  readonly shots: readonly RecordedShot[];
}

export const recording = signal<Recording | null>(null);
/** The path of the flow that was written last. */
export const writtenFlow = signal<string | null>(null);

current.subscribe((run) => {
  recording.value = null;
  // A rewind takes back the checks that came after it, as it does the keys.
  run?.status.subscribe(({ time }) => {
    const shots = recording.peek()?.shots ?? [];
    if (shots.some((shot) => shot.time > time)) {
      recording.value = { run, shots: shots.filter((shot) => shot.time <= time) };
    }
  });
});

export async function startRecording(): Promise<void> {
  writtenFlow.value = null;
  const run = await restart({ asFlow: true });
  if (run) recording.value = { run, shots: [] };
}

function shotOf(run: Run, phone: number): RecordedShot {
  return { time: run.status.value.time, phone, rgba: run.frames[phone].rgba };
}

/** Makes the flow compare the screen of this moment. */
export async function checkScreen(): Promise<void> {
  const { run } = recording.value!;
  await run.checkpoint();
  recording.value = { run, shots: [...recording.value!.shots, shotOf(run, activePhone.value)] };
}

export async function finishRecording(name: string): Promise<void> {
  const { run, shots } = recording.value!;
  run.paused.value = true;
  await run.checkpoint();
  const { seed, cpu, phones } = run.setup;
  const log = run.history.filter((line) => 'input' in line);
  const lastShots = phones.map((_, phone) => shotOf(run, phone));
  writtenFlow.value = await server!.call('writeFlow', {
    name,
    gameId: run.game.id,
    bundle: await bundleOf(run.game),
    profiles: phones.map(({ profile }) => profile),
    entry: phones[0].entry,
    seed,
    cpu,
    log,
    shots: [...shots, ...lastShots],
  });
  // The recorded run stores nothing, so play goes on in one that does.
  await restart();
}
