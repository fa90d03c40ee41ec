import type { Handset } from '#driver/session/handset';
import { Session } from '#driver/session/session';
import type { Step } from '#driver/steps/steps';
import { formatDuration } from '#driver/steps/units';
import type { SoundEvent } from '#kernel';
import { readUserFile, writeUserFile } from '#tools/node/files';
import { breathing, nodeHost } from '#tools/node/node-host';
import { scriptGuard } from '#tools/node/script-guard';
import { nameInFlow, setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import type { RunOptions } from './run';
import { Interrupted, say, watchForInterrupt } from '#tools/node/terminal';

const DEFAULT_SPAN_MS = 10_000;
/** Of many uncaught exceptions, the terminal shows the first few that differ. The report has the rest. */
const ERRORS_SHOWN = 5;

/** `softkey run --headless`. */
export async function runHeadless(midlet: string, options: RunOptions): Promise<number> {
  const steps =
    options.steps === undefined ? null : (await import('#tools/flows/flow')).parseSteps(options.steps);
  const { suite, profile, reason } = await setUp(
    await loadMidlet(midlet, { dataDir: options.data }),
    options,
  );
  if (reason !== undefined) say(`Running on ${profile.id}: ${reason}`);
  const storage =
    options.data === undefined
      ? undefined
      : await (await import('#tools/node/disk-storage')).openDiskStorage(options.data);
  try {
    const sounds: SoundEvent[] = [];
    const host = nodeHost({
      storage,
      print: (text, stream) => void (stream === 'out' ? process.stdout : process.stderr).write(text),
      sound: options.wav === undefined ? undefined : (event) => void sounds.push(event),
      ask: options.network ? (await import('#tools/node/network/network')).realNetwork() : undefined,
    });
    const session = await Session.start({
      phones: [{ suite, profile, host, entry: options.entry, cpu: options.cpu, profiling: options.profile }],
      seed: options.seed,
      epoch: options.date,
      breathe: breathing(watchForInterrupt()),
      guard: scriptGuard([{ suite, cpu: options.cpu }]),
    });
    const [handset] = session.handsets;
    const gif = options.gif === undefined ? null : new (await import('#driver/capture/gif')).GifWriter();
    if (gif !== null) {
      gif.add(handset.picture(), 0);
      handset.onFrame.add(() => gif.add(handset.picture(), handset.phone.now));
    }
    const profiler = options.profile ? new (await import('./profile')).ProfileReport(handset) : null;

    const passed = await play(session, steps, options.for ?? (steps === null ? DEFAULT_SPAN_MS : 0));

    const { time, frames, errors, phone } = handset;
    if (options.report !== undefined)
      writeUserFile(options.report, `${JSON.stringify(handset.report(), null, 2)}\n`);
    if (options.screenshot !== undefined) await saveScreenshot(options.screenshot, handset);
    if (gif !== null) writeUserFile(options.gif!, gif.finish(time));
    if (options.wav !== undefined) {
      writeUserFile(options.wav, await (await import('#audio/wav-file')).renderWav(sounds, time));
    }
    if (options.record !== undefined) {
      const [{ writeFlow }, { stepsOfLog }] = [
        await import('#tools/flows/flow-writer'),
        await import('#driver/steps/recording'),
      ];
      writeFlow(
        options.record,
        { ...options, midlet, device: options.device ?? nameInFlow(profile) },
        stepsOfLog(session.log, session.now),
      );
    }
    if (profiler !== null) say(profiler.text(time));
    const stacks = [...new Set(errors.map(({ stack, message }) => stack || message))];
    for (const stack of stacks.slice(0, ERRORS_SHOWN)) say(stack);
    if (stacks.length > ERRORS_SHOWN) say(`and ${stacks.length - ERRORS_SHOWN} other errors`);
    say(
      `${suite.name} on ${profile.id}: ${frames} frame${frames === 1 ? '' : 's'} in ${formatDuration(time)} of phone time, ${phone.state}`,
    );
    return passed && errors.length === 0 ? 0 : 1;
  } finally {
    await storage?.close();
  }
}

/** Returns false if a step failed. Ctrl-C ends the play, and the run is saved as far as it got. */
async function play(session: Session, steps: Step[] | null, span: number): Promise<boolean> {
  try {
    if (steps !== null && !(await playSteps(session, steps))) return false;
    await session.advance(span);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
  return true;
}

async function playSteps(session: Session, steps: Step[]): Promise<boolean> {
  const [{ StepRunner }, { StepFailure }] = [
    await import('#driver/steps/step-runner'),
    await import('#driver/steps/step-failure'),
  ];
  const screenshot = (name: string, handset: Handset): Promise<null> =>
    saveScreenshot(`${name}.png`, handset);
  try {
    await new StepRunner(session, { screenshot, readImage: readUserFile, failOnError: false }).run(steps);
    return true;
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    say(`Step ${Number(error.step!.path[0]) + 1} (${error.step!.verb}) failed. ${error.message}`);
    return false;
  }
}

async function saveScreenshot(path: string, handset: Handset): Promise<null> {
  writeUserFile(path, (await import('#tools/node/png')).encodePng(handset.picture()));
  return null;
}
