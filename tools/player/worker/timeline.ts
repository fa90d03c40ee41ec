import type { TimedInput } from '#driver/session/input';
import { hashPixels } from '#driver/session/report';
import { Session } from '#driver/session/session';
import type { Host, HostRequest } from '#kernel';
import { ScratchStorage } from '#tools/states/scratch-storage';
import { storagePrefixOf } from '#tools/states/stores';
import type { Entry } from '../contracts/storage';
import { Assets } from './assets';
import type { AssetUrls, HistoryEntry, Setup } from './protocol';

/** How much phone time a replay covers between two reports of its progress. */
const REPLAY_STRIDE_MS = 250;

/** What a run reaches once it is live. */
export type LiveHost = Required<Pick<Host, 'print' | 'sound' | 'effect' | 'ask' | 'furtherError'>>;

/** A session with its own saves and history. It replays in silence until it has a live host. */
export class Timeline {
  session!: Session;
  readonly storage: ScratchStorage;
  readonly assets: Assets;
  liveHost: LiveHost | null = null;

  readonly #answers: unknown[] = [];
  #unreported: HistoryEntry[] = [];
  #inputsReported = 0;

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
  async replay(more: readonly HistoryEntry[], until: number, onStride: () => void): Promise<number | null> {
    const { session } = this;
    const runTo = async (time: number): Promise<void> => {
      while (session.now < time) {
        await session.advanceTo(Math.min(time, session.now + REPLAY_STRIDE_MS));
        onStride();
      }
    };
    for (const entry of more) if ('answer' in entry) this.#answers.push(entry.answer);
    let divergedAt: number | null = null;
    for (const entry of more) {
      await runTo(entry.time);
      if ('input' in entry) session.handsets[entry.phone].input(entry.input);
      else if ('hashes' in entry && entry.hashes.join() !== this.#hashes().join()) {
        divergedAt ??= entry.time;
      }
    }
    await runTo(until);
    this.#inputsReported = session.log.length;
    return divergedAt;
  }

  noteScreens(): void {
    this.#note({ time: this.session.now, hashes: this.#hashes() });
  }

  /** The history since the last call, or since the replay ended. */
  takeNewEntries(): HistoryEntry[] {
    this.#noteInputs();
    return this.#unreported.splice(0);
  }

  #noteInputs(): void {
    const inputs: TimedInput[] = this.session.log.slice(this.#inputsReported);
    this.#inputsReported += inputs.length;
    this.#unreported = this.#unreported.concat(inputs);
  }

  #note(entry: HistoryEntry): void {
    this.#noteInputs();
    this.#unreported.push(entry);
  }

  #hashes(): string[] {
    return this.session.handsets.map((handset) => hashPixels(handset.picture().pixels));
  }

  async #ask(request: HostRequest): Promise<unknown> {
    if (this.liveHost === null) throw new Error('The replay made a request that the recorded run did not');
    const answer = await this.liveHost.ask(request);
    // A run up to a whole millisecond has asked this only if it got past the present moment.
    this.#note({ time: Math.floor(this.session.now) + 1, answer });
    return answer;
  }

  #hostOf(phone: number, network: boolean): Host {
    return {
      storage: this.storage.view(storagePrefixOf(phone)),
      asset: (name) => this.assets.get(name),
      print: (text, stream) => this.liveHost?.print(text, stream),
      sound: (event) => this.liveHost?.sound(event),
      effect: (effect) => this.liveHost?.effect(effect),
      furtherError: (error) => this.liveHost?.furtherError(error),
      ask: network ? (request) => this.#ask(request) : undefined,
    };
  }
}
