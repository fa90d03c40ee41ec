// Plays the original, for the screens that its port must show and the places at which it throws.
import { Play } from '#driver/compare/play';
import type { Debugging } from '#driver/session/program';
import { Session } from '#driver/session/session';
import type { WrittenStep } from '#driver/steps/steps';
import { type Observer, observe } from '#jvm/vm/observer';
import type { Profile } from '#kernel';
import { IDEAL } from '#kernel/cpu';
import type { Suite } from '#suite/suite';
import { flowText } from '#tools/flows/flow-writer';
import { type Port, serveJobs } from '#tools/node/job-worker';
import type { ProjectFiles } from '#tools/node/new-project';
import { nodeHost } from '#tools/node/node-host';
import { encodePng } from '#tools/node/png';

/** The phone times at which the flow takes the original's screen. */
const SCREEN_TIMES_MS = [2000, 6000, 10_000, 15_000];
const SEARCH_MS = 60_000;
const FLOW_HEAD =
  "# The screenshots are the original's. Once you change the game on purpose, run `softkey test --update`.\n";

/** By a method's title, the offsets at which it has thrown. */
export type Throws = Map<string, Set<number>>;

export interface OriginalJobs {
  /** The flow has its screenshots. It ends before the original first throws or exits, since it would fail there. */
  open(suite: Suite, profile: Profile): Promise<{ flow: ProjectFiles; throws: Throws }>;
  /** Plays on, to meet more of the exceptions that the game catches. */
  search(): Promise<Throws>;
}

function throwsObserver(throws: Throws): Observer {
  return {
    prepare() {},
    before() {},
    thrown(_, { body: { method }, offset }) {
      throws.set(method.title, (throws.get(method.title) ?? new Set<number>()).add(offset));
    },
  };
}

async function flowOf(session: Session, play: Play, { id }: Profile): Promise<ProjectFiles> {
  const [handset] = session.handsets;
  const flow: ProjectFiles = new Map();
  const steps: WrittenStep[] = [];
  for (const [at, time] of SCREEN_TIMES_MS.entries()) {
    await play.until(time, true);
    if (handset.errorCount > 0 || handset.phone.stopped) break;
    steps.push(...play.steps.splice(0), { screenshot: `screen-${at + 1}` });
    flow.set(`flows/screenshots/original/${id}/screen-${at + 1}.png`, encodePng(handset.picture()));
  }
  if (steps.length > 0)
    flow.set(
      'flows/original.flow.yaml',
      FLOW_HEAD + flowText('', { midlet: '..', device: id, cpu: IDEAL }, steps),
    );
  return flow;
}

/** It runs in a worker, so that the game is played while it is being decompiled. */
export function serveOriginal(port: Port, warm: () => void): void {
  const throws: Throws = new Map();
  let play: Play;
  let opened: Promise<ProjectFiles>;
  async function start(suite: Suite, profile: Profile): Promise<ProjectFiles> {
    const debugging: Debugging = { attach: (machine) => observe(machine, throwsObserver(throws)) };
    const session = await Session.start({
      phones: [{ suite, profile, host: nodeHost({ print() {} }), cpu: IDEAL, debugging }],
    });
    play = new Play(session);
    return flowOf(session, play, profile).finally(warm);
  }
  serveJobs(port, {
    async open(suite, profile) {
      opened = start(suite, profile);
      return { flow: await opened, throws: structuredClone(throws) };
    },
    async search() {
      await opened;
      await play.until(SEARCH_MS, true);
      return throws;
    },
  } satisfies OriginalJobs);
}
