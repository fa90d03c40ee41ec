import type { HandsetSetup } from '#driver/session/handset';
import { Session, type SessionSetup } from '#driver/session/session';
import { InputError } from '#kernel/input-error';
import type { OpenState } from '#tools/states/headless/open-state';
import type { CasePhone } from './case';

/** The keys of a flow and the options of `launch` that a state decides. */
export const DECIDED_BY_STATE =
  'device devices phones screen heap properties attributes cpu entry saves data seed date'.split(' ');

export function phonesOf({ state: { setup } }: OpenState): CasePhone[] {
  return setup.phones.map((phone, index) => ({
    ...phone,
    cpu: setup.cpu,
    name: setup.phones.length > 1 ? `phone-${index + 1}` : undefined,
  }));
}

/** Starts a test's session, at the launch or at a state. A test must not begin at another moment than it asked for. */
export async function startSession(setup: SessionSetup, opened: OpenState | undefined): Promise<Session> {
  if (opened === undefined) return Session.start(setup);
  const { startFrom } = await import('#tools/states/headless/open-state');
  const phone = (index: number): HandsetSetup => setup.phones[index];
  const replays = setup.phones.some(
    ({ profiling, coverage, debugging }) => profiling || coverage || debugging,
  );
  const { timeline, account, isExact } = await startFrom(opened, { ...setup, phone }, replays);
  if (!isExact) throw new InputError(`${account} Save the state again.`);
  return timeline.session;
}
