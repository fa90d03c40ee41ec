// Plays the original, for the screens that its port must show and the places at which it throws.
import { Play } from '#driver/compare/play';
import { Session } from '#driver/session/session';
import type { WrittenStep } from '#driver/steps/steps';
import type { JavaMethod } from '#jvm/link/members';
import { type Observer, observe } from '#jvm/vm/observer';
import type { Profile } from '#kernel';
import { IDEAL } from '#kernel/cpu';
import type { Suite } from '#suite/suite';
import { flowText } from '#tools/flows/flow-writer';
import type { ProjectFiles } from '#tools/node/new-project';
import { nodeHost } from '#tools/node/node-host';
import { encodePng } from '#tools/node/png';

/** The phone times at which the flow takes the original's screen. */
const SCREEN_TIMES_MS = [2000, 6000, 10_000, 15_000];
const SEARCH_MS = 60_000;
const FLOW_HEAD =
  "# The screenshots are the original's. Once you change the game on purpose, run `softkey test --update`.\n";

export class Original {
  /** A flow with its screenshots. It ends before the original first throws or exits, since it would fail there. */
  readonly flow: ProjectFiles = new Map();
  /** By a method's title, the offsets at which it has thrown. */
  readonly #thrown = new Map<string, Set<number>>();
  #play!: Play;

  private constructor() {}

  static async play(suite: Suite, profile: Profile): Promise<Original> {
    const original = new Original();
    const observer: Observer = {
      prepare() {},
      before() {},
      thrown: (_, { body, offset }) => void original.offsetsThrownAt(body.method).add(offset),
    };
    const session = await Session.start({
      phones: [
        {
          suite,
          profile,
          host: nodeHost({ print() {} }),
          cpu: IDEAL,
          debugging: { attach: (machine) => observe(machine, observer) },
        },
      ],
    });
    const [handset] = session.handsets;
    const play = (original.#play = new Play(session));
    const steps: WrittenStep[] = [];
    for (const [at, time] of SCREEN_TIMES_MS.entries()) {
      await play.until(time, true);
      if (handset.errorCount > 0 || handset.phone.stopped) break;
      steps.push(...play.steps.splice(0), { screenshot: `screen-${at + 1}` });
      original.flow.set(
        `flows/screenshots/original/${profile.id}/screen-${at + 1}.png`,
        encodePng(handset.picture()),
      );
    }
    if (steps.length > 0)
      original.flow.set(
        'flows/original.flow.yaml',
        FLOW_HEAD + flowText('', { midlet: '..', device: profile.id, cpu: IDEAL }, steps),
      );
    return original;
  }

  /** Plays on, to meet more of the exceptions that the game catches. */
  async search(): Promise<void> {
    await this.#play.until(SEARCH_MS, true);
  }

  offsetsThrownAt({ title }: JavaMethod): Set<number> {
    return this.#thrown.get(title) ?? this.#thrown.set(title, new Set()).get(title)!;
  }
}
