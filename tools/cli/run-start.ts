// How a headless run begins: at the launch, or at a save state.
import { DEFAULT_SEED, Session } from '#driver/session/session';
import type { Debugging, Installed } from '#driver/session/program';
import { type Host, InputError, type Storage } from '#kernel';
import { nodeHost, periodicYield } from '#tools/node/node-host';
import { loadDevice, setUp } from '#tools/node/open-device';
import { scriptGuard } from '#tools/node/scripts/guard';
import { say, watchForInterrupt } from '#tools/node/terminal';
import type { OpenState } from '#tools/states/headless/open-state';
import type { Setup } from '#tools/states/state';
import type { FrontEnd, Timeline } from '#tools/states/timeline';
import type { RunOptions } from './run';

const DECIDED_BY_STATE = ['screen', 'heap', 'property', 'attribute', 'seed', 'date', 'cpu', 'entry', 'data'];

export interface RunPlan {
  readonly setup: Setup;
  readonly opened?: OpenState;
}

export async function planRun(midlet: Installed, options: RunOptions): Promise<RunPlan> {
  const { state: path, device, entry, seed = DEFAULT_SEED, date: epoch, cpu = 1, network = false } = options;
  if (path === undefined) {
    const { suite, profile, reason } = await setUp(midlet, options);
    if (reason !== undefined) say(`Running on ${profile.id}: ${reason}`);
    return { setup: { phones: [{ suite, profile, entry }], seed, epoch, cpu, network } };
  }
  const { openState, refuseBesideState } = await import('#tools/states/headless/open-state');
  refuseBesideState(options, DECIDED_BY_STATE, (name) => `--${name}`);
  const opened = await openState(path, midlet);
  const { setup } = opened.state;
  const { id } = setup.phones[0].profile;
  if (device !== undefined && (await loadDevice(device)).id !== id)
    throw new InputError(`${path}: this state was made on ${id}, and can go on only there`);
  if (network && !setup.network) throw new InputError(`${path}: this state was made without --network`);
  return { setup, opened };
}

/** Only a run that starts from a state, or that saves one, has a timeline. */
export async function startRun(
  { setup, opened }: RunPlan,
  options: RunOptions,
  parts: Partial<Host> & Pick<Host, 'print'>,
  storage: Storage | undefined,
  debugging: Debugging | undefined,
): Promise<{ session: Session; timeline?: Timeline }> {
  const { seed, epoch, cpu } = setup;
  const own = { host: nodeHost({ ...parts, storage }), profiling: options.profile, debugging };
  const phones = setup.phones.map((phone) => ({ ...phone, cpu, ...own }));
  // A suspended phone blocks this thread, so Ctrl-C must end the process by itself, and no script counts as stuck.
  const pacing = debugging
    ? { yieldToHost: periodicYield() }
    : { yieldToHost: periodicYield(watchForInterrupt()), guard: scriptGuard(phones) };
  const frontEnd: FrontEnd = { phone: () => own, storage, ...pacing };
  if (opened !== undefined) {
    const { startFrom } = await import('#tools/states/headless/open-state');
    const { timeline, account, isExact } = await startFrom(
      opened,
      frontEnd,
      options.profile || debugging !== undefined,
    );
    say(isExact ? account : `${account} The game starts afresh, on the saves that the state holds.`);
    return { session: timeline.session, timeline };
  }
  if (options.saveState === undefined)
    return { session: await Session.start({ phones, seed, epoch, ...pacing }) };
  const timeline = await (await import('#tools/states/timeline')).Timeline.start(setup, [], frontEnd);
  timeline.isLive = true;
  return { session: timeline.session, timeline };
}
