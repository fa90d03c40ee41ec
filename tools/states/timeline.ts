import type * as Checkpoints from '#driver/checkpoints/checkpoint';
import { hasCheckpoints } from '#driver/checkpoints/has-checkpoints';
import type { HandsetSetup } from '#driver/session/handset';
import type { TimedInput } from '#driver/session/input';
import { hashPixels } from '#driver/session/report';
import { Session, type SessionSetup } from '#driver/session/session';
import type { Host, HostRequest, Storage, StorageKey } from '#kernel';
import { CheckpointList } from './checkpoint-list';
import { ScratchStorage } from './scratch-storage';
import { type HistoryEntry, type Setup, type State, offlineAnswerTo } from './state';
import { type Entry, storagePrefixOf } from './stores';

/** How much phone time a replay covers between two reports of its progress. */
const REPLAY_STRIDE_MS = 250;
/** The phone time between two checkpoints for rewinding, and between two tries if a moment is refused. */
const CHECKPOINT_MS = 2000;
const RETRY_MS = 200;
/** A replay leaves checkpoints too, this share of the way that it still has to go apart. */
const REPLAY_SPACING = 1 / 3;

/** A checkpoint with its place in a timeline. */
export interface Keyframe extends Checkpoints.Checkpoint {
  /** How many entries of the history lie before it. */
  readonly entries: number;
  /** The prefixes of the saves that the run had looked at. */
  readonly seen: readonly StorageKey[];
}

/** What a front end gives a run. */
export interface FrontEnd extends Pick<SessionSetup, 'yieldToHost' | 'guard'> {
  /** It hears nothing of a replay. Its storage is not used. */
  phone(index: number): Omit<Partial<HandsetSetup>, 'host'> & { readonly host: Omit<Host, 'storage'> };
  /** Where the saves are, if they are to outlast the run. Such a run cannot go back. */
  readonly storage?: Storage;
  /** Whether a replay leaves checkpoints on its way. */
  readonly rewinds?: boolean;
}

/** A session with its own saves and history, which can go back. It replays in silence until it is live. */
export class Timeline {
  session!: Session;
  storage!: ScratchStorage;
  isLive = false;
  readonly keyframes = new CheckpointList<Keyframe>();

  #history: HistoryEntry[] = [];
  /** How many entries of the history have been played, and how many of the session's inputs are among them. */
  #played = 0;
  #inputsNoted = 0;
  #reported = 0;
  #answers: unknown[] = [];
  #nextKeyframeAt = CHECKPOINT_MS;

  private constructor(
    readonly setup: Setup,
    private readonly stores: readonly Entry[],
    private readonly frontEnd: FrontEnd,
    /** A script has no use for this code, and does not load it. */
    private readonly checkpoints: typeof Checkpoints | null,
  ) {}

  static async start(setup: Setup, stores: readonly Entry[], frontEnd: FrontEnd): Promise<Timeline> {
    // A restored machine would have lost its debugger.
    const checkpoints =
      hasCheckpoints(setup) && frontEnd.phone(0).debugging === undefined
        ? await import('#driver/checkpoints/checkpoint')
        : null;
    const timeline = new Timeline(setup, stores, frontEnd, checkpoints);
    await timeline.#startAt(undefined);
    return timeline;
  }

  /**
   * Goes on through `more` of a history, from a keyframe of it if there is one. Returns the time at which the screens
   * first differed from the history's, or null.
   */
  async replay(
    more: readonly HistoryEntry[],
    until: number,
    keyframe?: Keyframe,
    onStride = () => {},
  ): Promise<number | null> {
    for (const entry of more) {
      this.#history.push(entry);
      if ('answer' in entry) this.#answers.push(entry.answer);
    }
    if (keyframe !== undefined) {
      await this.#startAt(keyframe);
      this.keyframes.add(keyframe);
    }
    const { session } = this;
    const runTo = async (time: number): Promise<void> => {
      while (session.now < time) {
        await session.advanceTo(session.ended ? time : Math.min(time, session.now + REPLAY_STRIDE_MS));
        if (this.frontEnd.rewinds) this.keepKeyframe((until - session.now) * REPLAY_SPACING);
        onStride();
      }
    };
    let divergedAt: number | null = null;
    for (; this.#played < this.#history.length; this.#played++) {
      const entry = this.#history[this.#played];
      await runTo(entry.time);
      if ('input' in entry) session.handsets[entry.phone].input(entry.input);
      else if ('hashes' in entry && entry.hashes.join() !== this.#hashes().join()) divergedAt ??= entry.time;
    }
    await runTo(until);
    this.#inputsNoted = session.log.length;
    this.#reported = this.#history.length;
    return divergedAt;
  }

  /**
   * Goes back to a time, and keeps so many of the entries up to it. The timeline then has a new session, and is
   * not live. `keyframe` is one from elsewhere, which lies nearer before that time than any of its own.
   */
  async rewind(
    time: number,
    entries = Infinity,
    keyframe?: Keyframe,
    onStride?: () => void,
  ): Promise<number | null> {
    if (this.isLive) this.#noteInputs();
    this.isLive = false;
    this.#history = this.#history.filter((entry) => entry.time <= time).slice(0, entries);
    this.#answers = this.#history.flatMap((entry) => ('answer' in entry ? [entry.answer] : []));
    this.keyframes.dropWhile((each) => each.time > time || each.entries > entries);
    if (keyframe !== undefined) this.keyframes.add(keyframe);
    await this.#startAt(this.keyframes.latestAt(time));
    return this.replay([], time, undefined, onStride);
  }

  /** Takes a keyframe for rewinding, if one is due. The next is due after `spacing` ms at the earliest. */
  keepKeyframe(spacing = 0): void {
    const { now } = this.session;
    if (now < this.#nextKeyframeAt) return;
    this.#nextKeyframeAt = now + (this.takeKeyframe() === null ? RETRY_MS : Math.max(CHECKPOINT_MS, spacing));
  }

  /** Null for a script, and at a moment that cannot be captured. */
  takeKeyframe(): Keyframe | null {
    if (this.checkpoints === null) return null;
    if (this.isLive) this.#noteInputs();
    const checkpoint = this.checkpoints.tryCapture(this.session);
    const keyframe = checkpoint && { ...checkpoint, entries: this.#played, seen: this.storage.seen };
    if (keyframe !== null) this.keyframes.add(keyframe);
    return keyframe;
  }

  /** One of this moment, or else the latest, from which the rest is replayed. */
  nearestKeyframe(): Keyframe | null {
    return this.takeKeyframe() ?? this.keyframes.latestAt(this.session.now) ?? null;
  }

  noteScreens(): void {
    this.#note({ time: this.session.now, hashes: this.#hashes() });
  }

  /** The history since the last call, or since the replay ended. */
  takeNewEntries(): HistoryEntry[] {
    this.#noteInputs();
    const entries = this.#history.slice(this.#reported);
    this.#reported = this.#history.length;
    return entries;
  }

  /** The run as it is now. */
  state(): State {
    this.noteScreens();
    const { setup, storage } = this;
    return {
      setup,
      start: storage.foundStores(),
      end: storage.storesUnder(storage.seen),
      history: [...this.#history],
    };
  }

  async #startAt(keyframe: Keyframe | undefined): Promise<void> {
    const { setup, frontEnd } = this;
    const { seed, epoch, cpu } = setup;
    this.storage = new ScratchStorage(this.stores, frontEnd.storage);
    for (const prefix of keyframe?.seen ?? []) this.storage.look(prefix);
    const phones = setup.phones.map((phone, index) => {
      const own = frontEnd.phone(index);
      return { ...phone, name: `phone-${index + 1}`, cpu, ...own, host: this.#hostOf(index, own.host) };
    });
    const { yieldToHost, guard } = frontEnd;
    const sessionSetup = { phones, seed, epoch, answers: this.#answers, yieldToHost, guard };
    this.#played = keyframe?.entries ?? 0;
    this.#nextKeyframeAt = (keyframe?.time ?? 0) + CHECKPOINT_MS;
    const log = this.#history.slice(0, this.#played).filter((entry): entry is TimedInput => 'input' in entry);
    this.session = await (keyframe
      ? this.checkpoints!.restore(sessionSetup, { ...keyframe, inputs: log.length }, log)
      : Session.start(sessionSetup));
  }

  #noteInputs(): void {
    const { log } = this.session;
    while (this.#inputsNoted < log.length) this.#played = this.#history.push(log[this.#inputsNoted++]);
  }

  #note(entry: HistoryEntry): void {
    this.#noteInputs();
    this.#played = this.#history.push(entry);
  }

  #hashes(): string[] {
    return this.session.handsets.map((handset) => hashPixels(handset.picture().pixels));
  }

  async #ask(request: HostRequest, host: Pick<Host, 'ask'>): Promise<unknown> {
    if (!this.isLive) return offlineAnswerTo(request);
    const answer = host.ask ? await host.ask(request) : offlineAnswerTo(request);
    // A run up to a whole millisecond has asked this only if it got past the present moment.
    this.#note({ time: Math.floor(this.session.now) + 1, answer });
    return answer;
  }

  #hostOf(phone: number, host: Omit<Host, 'storage'>): Host {
    const { print, sound, effect, furtherError } = host;
    const whenLive =
      <Values extends unknown[]>(tell: (...values: Values) => void) =>
      (...values: Values): void =>
        this.isLive ? tell(...values) : undefined;
    return {
      ...host,
      storage: this.storage.view(storagePrefixOf(phone)),
      print: whenLive(print),
      sound: sound && whenLive(sound),
      effect: effect && whenLive(effect),
      furtherError: furtherError && whenLive(furtherError),
      ask: this.setup.network ? (request) => this.#ask(request, host) : undefined,
    };
  }
}
