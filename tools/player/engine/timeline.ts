import type { TimedInput } from '#driver/session/input';
import { hashPixels } from '#driver/session/report';
import { Session } from '#driver/session/session';
import type { Host, HostRequest } from '#kernel';
import { ScratchStorage } from '../contracts/scratch-storage';
import { storagePrefixOf } from '../contracts/stores';
import type { Entry } from '../contracts/vault';
import { Assets } from './assets';
import type { AssetUrls, Happening, Setup } from './protocol';

/** How much phone time a replay covers between two reports of its progress. */
const REPLAY_STRIDE_MS = 250;

/** What a run reaches once it is live. */
export type Outlet = Required<Pick<Host, 'print' | 'sound' | 'effect' | 'ask'>>;

/** A session with its own saves and history. It replays in silence until it has an outlet. */
export class Timeline {
  session!: Session;
  readonly storage: ScratchStorage;
  readonly assets: Assets;
  outlet: Outlet | null = null;

  readonly #answers: unknown[] = [];
  #untold: Happening[] = [];
  #inputsTold = 0;

  private constructor(stores: readonly Entry[], assets: AssetUrls) {
    this.storage = new ScratchStorage(stores);
    this.assets = new Assets(assets);
  }

  static async start(setup: Setup, stores: readonly Entry[], assets: AssetUrls): Promise<Timeline> {
    const timeline = new Timeline(stores, assets);
    const { seed, epoch, cpu, network } = setup;
    const phones = setup.phones.map((phone, index) => ({
      ...phone,
      name: `phone-${index + 1}`,
      cpu,
      host: timeline.#hostOf(index, network),
    }));
    timeline.session = await Session.start({ phones, seed, epoch, answers: timeline.#answers });
    return timeline;
  }

  /** Returns the time at which the screens first differed from the history's, or null. */
  async replay(more: readonly Happening[], until: number, onStride: () => void): Promise<number | null> {
    const { session } = this;
    const runTo = async (time: number): Promise<void> => {
      while (session.now < time) {
        await session.advanceTo(Math.min(time, session.now + REPLAY_STRIDE_MS));
        onStride();
      }
    };
    for (const happening of more) if ('answer' in happening) this.#answers.push(happening.answer);
    let divergedAt: number | null = null;
    for (const happening of more) {
      await runTo(happening.time);
      if ('input' in happening) session.handsets[happening.phone].input(happening.input);
      else if ('hashes' in happening && happening.hashes.join() !== this.#hashes().join()) {
        divergedAt ??= happening.time;
      }
    }
    await runTo(until);
    this.#inputsTold = session.log.length;
    return divergedAt;
  }

  noteScreens(): void {
    this.#note({ time: this.session.now, hashes: this.#hashes() });
  }

  /** The history since the last call, or since the replay ended. */
  takeHappened(): Happening[] {
    this.#noteInputs();
    return this.#untold.splice(0);
  }

  #noteInputs(): void {
    const inputs: TimedInput[] = this.session.log.slice(this.#inputsTold);
    this.#inputsTold += inputs.length;
    this.#untold = this.#untold.concat(inputs);
  }

  #note(happening: Happening): void {
    this.#noteInputs();
    this.#untold.push(happening);
  }

  #hashes(): string[] {
    return this.session.handsets.map((handset) => hashPixels(handset.picture().pixels));
  }

  async #ask(request: HostRequest): Promise<unknown> {
    if (this.outlet === null) throw new Error('The replay made a request that the recorded run did not');
    const answer = await this.outlet.ask(request);
    // A run up to a whole millisecond has asked this only if it got past the present moment.
    this.#note({ time: Math.floor(this.session.now) + 1, answer });
    return answer;
  }

  #hostOf(phone: number, network: boolean): Host {
    return {
      storage: this.storage.view(storagePrefixOf(phone)),
      asset: (name) => this.assets.get(name),
      print: (text, stream) => this.outlet?.print(text, stream),
      sound: (event) => this.outlet?.sound(event),
      effect: (effect) => this.outlet?.effect(effect),
      ask: network ? (request) => this.#ask(request) : undefined,
    };
  }
}
