import { effect, signal } from '@preact/signals';
import type { Input } from '#driver/session/input';
import type { MidletError } from '#kernel';
import type { Engine, EngineListener, Frame, Happening, Setup, Status } from '../engine/protocol';
import type { Peer } from '../contracts/peer';
import type { EngineBuild, GameCard } from '../contracts/site';
import { overlay, within } from '../contracts/stores';
import { type Entry, applyChanges } from '../contracts/vault';
import { perform } from './effects';
import { EngineLink } from './engine-link';
import { reportOf } from './format';
import { MidletLog } from './midlet-log';
import { complain } from './notices';
import type { Saver } from './saver';
import { settings } from './settings';
import { server } from './site';
import { play, sampleRate } from './speaker';
import { Trailers } from './trailers';

const FAST_SPEED = 4;
const WATCH_MS = 1000;
/** A worker that has not answered this many watches in a row counts as hung. */
const HUNG_WATCHES = 4;
/** How long a midlet that is being closed may take to save. */
const CLOSE_MS = 3000;

const hidden = signal(document.hidden);
document.addEventListener('visibilitychange', () => (hidden.value = document.hidden));

/** All that a run starts from. */
export interface Origin {
  readonly game: GameCard;
  readonly setup: Setup;
  readonly stores: readonly Entry[];
  readonly build: EngineBuild;
}

/** One launch of a game. The page keeps its history, so any worker can take it up at any moment. */
export class Run {
  readonly game: GameCard;
  readonly setup: Setup;
  readonly status = signal<Status>({ time: 0, phones: [], scope: [], assetsUsed: [] });
  readonly paused = signal(false);
  readonly fast = signal(false);
  /** From 0 to 1 while it starts or replays. */
  readonly progress = signal<number | null>(0);
  /** Why the engine itself cannot go on. */
  readonly fault = signal<string | null>(null);
  readonly hung = signal(false);
  readonly lastError = signal<MidletError | null>(null);
  /** The saves as its midlets see them. */
  readonly stores = signal<readonly Entry[]>([]);
  readonly trailers = new Trailers(() => this.#launch());
  readonly log = new MidletLog();
  /** The newest frame of each phone. */
  readonly frames: Frame[] = [];
  readonly onFrame = new Set<(frame: Frame) => void>();

  #live: EngineLink | null = null;
  readonly #cleanUps: (() => void)[];
  #silentWatches = 0;

  constructor(
    readonly origin: Origin,
    readonly saver: Saver,
    public history: Happening[] = [],
  ) {
    this.game = origin.game;
    this.setup = origin.setup;
    const watcher = setInterval(() => this.#watch(), WATCH_MS);
    this.#cleanUps = [
      () => clearInterval(watcher),
      effect(() => {
        if (this.progress.value !== null || this.fault.value !== null) return;
        const speed = this.paused.value || hidden.value ? 0 : this.fast.value ? FAST_SPEED : 1;
        this.engine.notify('setSampleRate', settings.value.muted ? null : sampleRate.value);
        this.engine.notify('setSpeed', speed);
      }),
    ];
  }

  get engine(): Peer<Engine> {
    return this.#live!.peer;
  }

  /** Whether the engine can be expected to answer a call soon. */
  get answers(): boolean {
    const { progress, fault, hung, saver } = this;
    return progress.value === null && fault.value === null && !hung.value && saver.trouble.value === null;
  }

  /**
   * Plays from a time of its history, and forgets what came later. `first` runs before the clock does.
   * Returns the time at which the replay left the history, or null.
   */
  async playFrom(time: number, first?: () => Promise<void>): Promise<number | null> {
    this.progress.value = 0;
    this.#live?.end();
    this.history = this.history.filter((line) => line.time <= time);
    this.fault.value = this.lastError.value = null;
    const link = (this.#live = this.trailers.take(this.history, time));
    link.onCrash = ({ message }) => (this.fault.value = message);
    try {
      await link.runTo(this.history, time);
      this.stores.value = overlay(this.origin.stores, await link.peer.call('goLive'));
      await first?.();
      return link.divergedAt;
    } catch (error) {
      if (link === this.#live) link.onCrash(error as Error);
      throw error;
    } finally {
      if (link === this.#live) this.progress.value = null;
    }
  }

  input(phone: number, input: Input): void {
    if (this.progress.value === null && this.fault.value === null) this.engine.notify('input', phone, input);
  }

  /** Brings the history, the status and the frames to one and the same moment. */
  async checkpoint(): Promise<void> {
    if (this.answers) await this.engine.call('checkpoint');
  }

  /** Lets the midlet's `destroyApp` save, if the engine still answers. */
  async close(): Promise<void> {
    if (this.answers) {
      this.progress.value = 0;
      const patience = new Promise((resolve) => setTimeout(resolve, CLOSE_MS));
      await Promise.race([this.engine.call('close').catch(complain), patience]);
    }
    this.abort();
  }

  abort(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#live?.end();
    this.trailers.end();
  }

  #print(text: string, stream: 'out' | 'err'): void {
    this.log.add(text, stream);
    server?.notify('print', text, stream);
  }

  #watch(): void {
    if (this.#live === null || this.fault.value !== null || hidden.value) return;
    const isSilent = performance.now() - this.#live.heardAt > 1.5 * WATCH_MS && this.progress.value === null;
    this.#silentWatches = isSilent ? this.#silentWatches + 1 : 0;
    this.hung.value = this.#silentWatches >= HUNG_WATCHES;
    this.engine.call('ping').catch(() => undefined);
    if (this.progress.value === null) this.trailers.follow(this.history, this.status.value.time);
  }

  #launch(): EngineLink {
    const { build, setup, stores } = this.origin;
    const listener: EngineListener = {
      frame: (frame) => {
        this.frames[frame.phone] = frame;
        for (const listen of this.onFrame) listen(frame);
      },
      status: (status, happened) => {
        for (const line of happened) this.history.push(line);
        this.status.value = status;
      },
      print: (text, stream) => this.#print(text, stream),
      error: (error) => {
        this.lastError.value = error;
        this.#print(`${reportOf(error)}\n`, 'err');
      },
      effect: perform,
      sound: play,
      progress: (time) => {
        if (link === this.#live) this.progress.value = time / link.target;
      },
      commit: (claimed, writes) => {
        this.stores.value = applyChanges(this.stores.value, writes);
        return this.saver.commit({ scope: claimed, entries: within(claimed, this.stores.value) }, writes);
      },
      ask: (request) => server!.call('ask', request),
    };
    const link = new EngineLink(build, setup, stores, listener);
    return link;
  }
}
