import { batch, effect, signal } from '@preact/signals';
import { hasCheckpoints } from '#driver/checkpoints/has-checkpoints';
import type { Input } from '#driver/session/input';
import type { MidletError, StorageKey } from '#kernel';
import type { WorkerApi, WorkerListener, Frame, HistoryEntry, Setup, Status } from '../worker/protocol';
import type { Peer } from '#tools/rpc/peer';
import { offlineAnswerTo, ownSavesOf } from '#tools/states/state';
import type { Keyframe } from '#tools/states/timeline';
import type { WorkerBuild, GameSummary } from '../contracts/site';
import { overlay, partOf, startsWith, widen } from '#tools/states/stores';
import { type Change, type Entry, applyChanges } from '../contracts/storage';
import { backUp } from './backups';
import { perform } from './effects';
import { WorkerClient } from './worker-client';
import { reportOf } from './format';
import { MidletLog } from './midlet-log';
import { showError } from './notices';
import type { Moment } from './moment';
import type { PackedKeyframe } from './packed-keyframe';
import { ResumeWriter } from './resume-store';
import { Saver, type SaverStart } from './saver';
import { settings } from './settings';
import { catalogue, server, site, storage } from './site';
import { soundFont } from './sound-font';
import { play, sampleRate } from './speaker';
import { isOutOfSight } from './visibility';
import { ShadowRuns } from './shadow-runs';

const WATCH_MS = 1000;
/** A worker that has not answered this many watches in a row counts as hung. */
const HUNG_WATCHES = 4;
/** A closing worker that sends nothing for this long is given up on. */
const CLOSE_SILENCE_MS = 10_000;

/** All that a run starts from. */
export interface Origin {
  readonly game: GameSummary;
  readonly setup: Setup;
  readonly stores: readonly Entry[];
  readonly build: WorkerBuild;
  /** Whether its stores came in a file from someone else. */
  readonly isImported?: boolean;
}

/** One launch of a game. The page keeps its history, so any worker can take it up at any moment. */
export class Run {
  readonly game: GameSummary;
  readonly setup: Setup;
  readonly status = signal<Status>({ time: 0, phones: [], scope: [], assetsUsed: [] });
  readonly paused = signal(false);
  /** The clock stands still between the steps of a rewind too. */
  readonly isRewinding = signal(false);
  /** Phone time per wall time, unless it is paused. */
  readonly speed = signal(1);
  /** From 0 to 1 while it starts or replays. */
  readonly progress = signal<number | null>(0);
  /** Why the worker itself cannot go on. */
  readonly fault = signal<string | null>(null);
  readonly hung = signal(false);
  readonly lastError = signal<MidletError | null>(null);
  /** The saves as its midlets see them. */
  readonly stores = signal<readonly Entry[]>([]);
  readonly shadows = new ShadowRuns(() => this.#launch());
  readonly log = new MidletLog();
  /** The newest frame of each phone. */
  readonly frames: Frame[] = [];
  readonly onFrame = new Set<(frame: Frame) => void>();
  readonly saver: Saver;
  /** The prefixes of all that its midlets have written to, at any point of its history. */
  claimed: readonly StorageKey[] = [];
  /** The moment that the user left by going back. It serves as the backup of the saves that it holds. */
  leftMoment: Moment | null = null;
  /** Whether its worker goes back by itself. If not, shadow runs follow it. */
  readonly hasKeyframes: boolean;
  /** Those that the page has of its history, oldest first. They go into its states, and outlast its worker. */
  keyframes: readonly PackedKeyframe[] = [];

  #closed: Promise<void> | null = null;
  #live: WorkerClient | null = null;
  readonly #cleanUps: (() => void)[];
  readonly #resumeWriter: ResumeWriter;
  #waiting: [phone: number, input: Input][] | null = null;
  #silentWatches = 0;
  /** The prefixes of the shared saves that it has changed, but may not store. */
  #withheld: readonly StorageKey[] = [];

  constructor(
    readonly origin: Origin,
    stored: SaverStart,
    public history: HistoryEntry[] = [],
  ) {
    this.game = origin.game;
    this.setup = origin.setup;
    this.saver = new Saver(storage, stored, (saves, reason) => backUp(this, saves, reason));
    this.hasKeyframes = origin.build.hasKeyframes === true && hasCheckpoints(this.setup);
    this.#resumeWriter = new ResumeWriter(this);
    const watcher = setInterval(() => this.#watch(), WATCH_MS);
    this.#cleanUps = [
      () => clearInterval(watcher),
      effect(() => {
        if (this.progress.value !== null || this.fault.value !== null) return;
        const speed =
          this.paused.value || this.isRewinding.value || isOutOfSight.value ? 0 : this.speed.value;
        this.worker.notify('setSampleRate', settings.value.muted ? null : sampleRate.value, soundFont.value);
        this.worker.notify('setSpeed', speed);
      }),
    ];
  }

  get worker(): Peer<WorkerApi> {
    return this.#live!.peer;
  }

  /** Whether the worker can be expected to answer a call soon. */
  get answers(): boolean {
    const { progress, fault, hung, saver } = this;
    return progress.value === null && fault.value === null && !hung.value && saver.failure.value === null;
  }

  /**
   * Plays from a time of its history, and forgets what came later. `first` runs before the clock does.
   * Returns the time at which the replay left the history, or null.
   */
  async playFrom(time: number, first?: (divergedAt: number | null) => Promise<void>): Promise<number | null> {
    const history = (this.history = this.history.filter((entry) => entry.time <= time));
    const entries = history.length;
    const inPlace = this.hasKeyframes && this.answers;
    this.progress.value = 0;
    this.fault.value = this.lastError.value = null;
    this.#waiting = time > 0 || inPlace ? [] : null;
    this.shadows.forgetAfter(time);
    this.keyframes = this.keyframes.filter((each) => each.time <= time && each.entries <= entries);
    const keyframe = this.keyframes.at(-1);
    if (!inPlace) this.#live?.end();
    const client = (this.#live = inPlace ? this.#live! : this.shadows.take(history, time));
    client.onCrash = ({ message }) => (this.fault.value = message);
    try {
      await (inPlace ? client.rewind(time, entries, keyframe) : client.runTo(history, time, keyframe));
      // The worker may have reported more before it heard of the rewind.
      history.length = entries;
      const written = await client.peer.call('goLive');
      this.claimed = written.scope.reduce(widen, this.claimed);
      this.stores.value = overlay(this.origin.stores, written);
      await first?.(client.divergedAt);
      return client.divergedAt;
    } catch (error) {
      if (client === this.#live) client.onCrash(error as Error);
      throw error;
    } finally {
      if (client === this.#live && !this.isClosed) {
        this.progress.value = null;
        for (const [phone, input] of this.#waiting?.splice(0) ?? []) this.input(phone, input);
      }
    }
  }

  /** What comes while the run goes back is given to it afterwards. */
  input(phone: number, input: Input): void {
    if (this.progress.value !== null) this.#waiting?.push([phone, input]);
    else if (this.fault.value === null) this.worker.notify('input', phone, input);
  }

  /** Brings the history, the status and the frames to one and the same moment, and gives up to so many keyframes. */
  async checkpoint(keyframes = 0): Promise<Keyframe[]> {
    return (this.answers && (await this.worker.call('checkpoint', keyframes))) || [];
  }

  /** Stores the saves as the midlets now see them, within `scope`, after going back or an import. */
  storeSaves(scope: readonly StorageKey[]): Promise<void> {
    return this.#commit(scope, this.stores.value, []);
  }

  /**
   * Ends the run, and resolves once its saves are safe or the user has discarded them. With `quit`, the midlet's
   * `destroyApp` runs first.
   */
  close(quit: boolean): Promise<void> {
    return (this.#closed ??= this.#close(quit));
  }

  get isClosed(): boolean {
    return this.#closed !== null;
  }

  async #close(quit: boolean): Promise<void> {
    const hasBegun = this.progress.value === null;
    const isAlive = hasBegun && this.fault.value === null && !this.hung.value;
    this.progress.value = 0;
    this.saver.stopBlocking();
    if (quit && isAlive)
      await this.#live!.unlessSilent(CLOSE_SILENCE_MS, this.worker.call('close')).catch(showError);
    for (const cleanUp of this.#cleanUps) cleanUp();
    const isReusable =
      this.hasKeyframes && this.origin.build.entry === site.worker.entry && !this.#isDebugged;
    if (!quit && isAlive && isReusable) await this.#live!.handOver();
    this.#live?.end();
    this.#live = null;
    this.shadows.end();
    // A game that was not ended as a phone would end it can still be resumed.
    await Promise.all([this.saver.finish(this.stores.value), this.#resumeWriter.close(quit && hasBegun)]);
    const shared = partOf(this.#withheld, this.stores.value);
    if (shared.entries.length > 0) await backUp(this, shared, 'could not be saved').catch(showError);
  }

  /** A file must not replace what all games share, such as the memory card, so its run keeps its own copy of that. */
  #commit(scope: readonly StorageKey[], base: readonly Entry[], writes: readonly Change[]): Promise<void> {
    const own = ownSavesOf(this.setup);
    const mayStore = (key: StorageKey): boolean =>
      !this.origin.isImported || own.some((prefix) => startsWith(key, prefix));
    for (const { key } of writes)
      if (!mayStore(key)) this.#withheld = scope.filter((each) => !mayStore(each));
    return this.saver.commit(
      partOf(scope.filter(mayStore), base),
      writes.filter(({ key }) => mayStore(key)),
    );
  }

  #print(text: string, stream: 'out' | 'err'): void {
    this.log.add(text, stream);
    server?.notify('print', text, stream);
  }

  #noteError(error: MidletError): void {
    this.lastError.value = error;
    this.log.addError(error);
    this.#print(`${reportOf(error)}\n`, 'err');
  }

  /** Such a run may stand still for any time, and a shadow run would meet its breakpoints. */
  get #isDebugged(): boolean {
    return site.firstRun.debug === true && this.game.id === catalogue.value.opens;
  }

  #watch(): void {
    if (this.#isDebugged || this.#live === null || this.fault.value !== null || document.hidden) return;
    const isSilent =
      performance.now() - this.#live.lastMessageAt > 1.5 * WATCH_MS && this.progress.value === null;
    this.#silentWatches = isSilent ? this.#silentWatches + 1 : 0;
    this.hung.value = this.#silentWatches >= HUNG_WATCHES;
    this.worker.call('ping').catch(() => undefined);
    if (this.progress.value === null && !this.hasKeyframes)
      this.shadows.follow(this.history, this.status.value.time);
  }

  #launch(): WorkerClient {
    const { build, setup, stores } = this.origin;
    const listener: WorkerListener = {
      frame: (frame) => {
        this.frames[frame.phone] = frame;
        for (const listen of this.onFrame) listen(frame);
      },
      status: (status, entries, errors = []) =>
        batch(() => {
          for (const entry of entries) this.history.push(entry);
          this.status.value = status;
          for (const error of errors) this.#noteError(error);
        }),
      print: (text, stream) => this.#print(text, stream),
      error: (error) => this.#noteError(error),
      effect: perform,
      sound: play,
      progress: (time) => {
        if (client === this.#live) this.progress.value = time / client.target;
      },
      commit: (claimed, writes) => {
        const before = this.stores.value;
        this.stores.value = applyChanges(before, writes);
        this.claimed = claimed.reduce(widen, this.claimed);
        return this.#commit(claimed, before, writes);
      },
      ask: async (request) => {
        // A state from someone else may have been online. Only the game on the command line is.
        const isOnline = site.firstRun.network && this.game.id === catalogue.value.opens;
        return isOnline ? server!.call('ask', request) : offlineAnswerTo(request);
      },
    };
    const client = new WorkerClient(build, setup, stores, listener, this.#isDebugged);
    return client;
  }
}
