import type { Installed } from '#driver/session/program';
import type { Session } from '#driver/session/session';
import type { Step } from '#driver/steps/steps';
import { formatDuration } from '#driver/steps/units';
import type { OpenDebugger } from '#tools/debugger/open';
import { readUserFile } from '#tools/node/files';
import { loadMidlet } from '#tools/node/open-midlet';
import { hasForeignScript } from '#tools/node/scripts/process';
import { whileWaiting } from '#tools/node/scripts/watchdog';
import { RunOutputs } from './run-outputs';
import { planRun, startRun } from './run-start';
import type { RunOptions } from './run';
import { FOR_COMMAND, handOver } from './script-commands';
import { Interrupted, say } from '#tools/node/terminal';

const DEFAULT_SPAN_MS = 10_000;
/** Of many uncaught exceptions, the terminal shows the first few that differ. The report has the rest. */
const ERRORS_SHOWN = 5;

/** `softkey run --headless`. */
export async function runHeadless(midlet: string, options: RunOptions): Promise<number> {
  const loaded = await loadMidlet(midlet, { dataDir: options.data, device: options.device, ...FOR_COMMAND });
  return hasForeignScript([{ suite: loaded }]) && options.debug === undefined
    ? handOver({ name: 'run', args: [midlet, loaded, options] })
    : playHeadless(midlet, loaded, options);
}

export async function playHeadless(midlet: string, loaded: Installed, options: RunOptions): Promise<number> {
  const steps =
    options.steps === undefined ? null : (await import('#tools/flows/flow')).parseSteps(options.steps);
  const replies =
    options.replay === undefined
      ? []
      : (await import('#tools/flows/har-replay')).repliesInHar(options.replay);
  const plan = await planRun(loaded, options);
  const [{ suite, profile }] = plan.setup.phones;
  const storage =
    options.data === undefined
      ? undefined
      : await (await import('#tools/node/disk-storage')).openDiskStorage(options.data);
  const outputs = new RunOutputs(midlet, options);
  let debugging: OpenDebugger | undefined;
  try {
    const span = options.for ?? (steps === null ? DEFAULT_SPAN_MS : 0);
    await outputs.check(steps ?? [], span);
    const host: Parameters<typeof startRun>[2] = {
      print: (text, stream) =>
        void whileWaiting(() => (stream === 'out' ? process.stdout : process.stderr).write(text)),
      sound: outputs.sound,
      ask: options.network ? (await import('#tools/node/network/network')).realNetwork() : undefined,
    };
    if (options.debug !== undefined)
      debugging = await (await import('#tools/debugger/open')).openDebugger(suite, options.debug);
    const { session, timeline } = await startRun(plan, options, host, storage, debugging);
    const [handset] = session.handsets;
    await outputs.follow(session);
    for (const reply of replies)
      handset.input({ reply: (await import('#driver/steps/request-steps')).cannedReplyOf(reply) });
    const profiler = options.profile ? new (await import('./profile')).ProfileReport(handset) : null;

    const passed = await play(session, steps, span).catch(async (error: unknown) => {
      if (storage !== undefined) await session.quit().catch(() => {});
      throw error;
    });

    const {
      time,
      frames,
      phone: { state },
    } = handset;
    const costs = profiler?.text(time);
    const write = await outputs.capture(session, timeline);
    // What is reported is the run as it stood, but a game that saves on exit must get to do so.
    if (storage !== undefined) await quit(session);
    await write();

    if (costs !== undefined) say(costs);
    const { errors } = handset;
    const stacks = [...new Set(errors.map(({ stack, message }) => stack || message))];
    for (const stack of stacks.slice(0, ERRORS_SHOWN)) say(stack);
    if (stacks.length > ERRORS_SHOWN) say(`and ${stacks.length - ERRORS_SHOWN} other errors`);
    say(
      `${suite.name} on ${profile.id}: ${frames} frame${frames === 1 ? '' : 's'} in ${formatDuration(time)} of phone time, ${state}`,
    );
    return passed && errors.length === 0 ? 0 : 1;
  } finally {
    outputs.close();
    await storage?.close();
    await debugging?.close();
  }
}

/** Returns false if a step failed. Ctrl-C ends the play, and the run is saved as far as it got. */
async function play(session: Session, steps: Step[] | null, span: number): Promise<boolean> {
  try {
    if (steps !== null && !(await playSteps(session, steps))) return false;
    await session.advance(span);
    await session.finishQuitting();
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
  const { saveScreenshot } = await import('#tools/node/png');
  try {
    await new StepRunner(session, {
      screenshot: saveScreenshot,
      readImage: readUserFile,
      failOnError: false,
    }).run(steps);
    return true;
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    say(
      `Step ${Number(error.step!.path[0]) + 1} (${error.step!.verb}) failed${error.step!.place ? ` at ${error.step!.place}` : ''}. ${error.message}`,
    );
    return false;
  }
}

/** Ctrl-C does not cut a save short. A second one ends the process. */
async function quit(session: Session): Promise<void> {
  try {
    await session.quit();
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    await session.quit();
  }
}
