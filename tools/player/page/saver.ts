import { signal } from '@preact/signals';
import type { StorageKey } from '#kernel';
import { messageOf } from '#tools/rpc/peer';
import {
  CONFLICT,
  type Change,
  type Entry,
  type PlayerStorage,
  applyChanges,
  changesBetween,
  guarded,
} from '../contracts/storage';
import { type Stores, partOf, widen } from '#tools/states/stores';
import type { BackupReason } from './state-store';

/** How often a commit that failed is tried again while the user has not answered. */
const RETRY_MS = 2500;

/** A commit that failed. The phones stand still until it is settled. */
export interface SaveFailure {
  readonly message: string;
  readonly isConflict: boolean;
  /** Whether the run has ended, so that giving up discards its saves. */
  readonly isClosing: boolean;
  readonly settle: (choice: 'retry' | 'give up') => void;
}

/** The stored saves at the start of a run, or why it has none. The saves of a `throwaway` run are not wanted. */
export type SaverStart = readonly Entry[] | 'unreadable' | 'throwaway';

/**
 * Carries a run's saves to storage. It never writes over what someone else has put there, it backs up stored
 * saves before older ones replace them, and it drops none of the run's own unless the user says so.
 */
export class Saver {
  readonly isOn = signal(true);
  readonly failure = signal<SaveFailure | null>(null);
  readonly isThrowaway: boolean;
  /** What storage holds, as far as this run knows. */
  #stored: readonly Entry[];
  /** The prefixes of the saves that could not be stored. */
  #unsaved: readonly StorageKey[] = [];
  #queue = Promise.resolve();
  #pending = 0;
  #isClosing = false;
  #hasGivenUp = false;
  #isDiscarded = false;
  #unblock = (): void => undefined;

  constructor(
    private readonly storage: PlayerStorage,
    start: SaverStart,
    private readonly backUp: (saves: Stores, reason: BackupReason) => Promise<void>,
  ) {
    this.isThrowaway = start === 'throwaway';
    this.isOn.value = typeof start !== 'string';
    this.#stored = typeof start === 'string' ? [] : start;
  }

  /** Whether closing the page now would lose a write. */
  get hasUnsaved(): boolean {
    return this.#pending > 0 || this.#unsaved.length > 0;
  }

  /**
   * Stores `writes`, which the midlets made on top of `base`. That differs from what is stored after going back.
   * It resolves when they are durable, or when the run no longer has to wait for that.
   */
  commit(base: Stores, writes: readonly Change[]): Promise<void> {
    if (this.isThrowaway) return Promise.resolve();
    this.#pending++;
    // The worker that a rewind has ended may have left a commit on its way.
    const done = (this.#queue = this.#queue.then(async () => {
      this.isOn.value &&= await this.#untilDone(() => this.#store(base, writes));
      if (!this.isOn.value) this.#unsaved = base.scope.reduce(widen, this.#unsaved);
      this.#pending--;
    }));
    return new Promise((resolve) => {
      this.#unblock = resolve;
      void (this.#isClosing ? resolve() : done.then(resolve));
    });
  }

  /** Lets a closing midlet run on, and save, while its earlier commits still wait. */
  stopBlocking(): void {
    this.#isClosing = true;
    this.#unblock();
    this.failure.value?.settle('retry');
  }

  /** Waits for all commits. If some of `final` could not be stored, it goes into a backup. */
  async finish(final: readonly Entry[]): Promise<void> {
    await this.#queue;
    const unsaved = partOf(this.#unsaved, final);
    if (unsaved.entries.length > 0 && !this.#isDiscarded)
      await this.#untilDone(() => this.backUp(unsaved, 'could not be saved'));
    this.#unsaved = [];
  }

  async #store(base: Stores, writes: readonly Change[]): Promise<void> {
    const stored = partOf(base.scope, this.#stored);
    const goingBack = changesBetween(stored.entries, base.entries);
    if (goingBack.length > 0) await this.backUp(stored, 'before going back');
    // The writes keep their order, since only so does a record store survive a crash between two of them.
    const changes = guarded(
      stored.entries,
      [...goingBack, ...writes].map(({ key, data }) => ({ key, data })),
    );
    if (changes.length > 0) await this.storage.commit('saves', changes);
    this.#stored = applyChanges(this.#stored, changes);
  }

  /** Tries `job` until it succeeds. Returns false if it was given up. */
  async #untilDone(job: () => Promise<void>): Promise<boolean> {
    try {
      for (;;) {
        try {
          await job();
          return true;
        } catch (error) {
          if ((await this.#ask(error)) === 'give up') return false;
        }
      }
    } finally {
      this.failure.value = null;
      this.#hasGivenUp = false;
    }
  }

  async #ask(error: unknown): Promise<'retry' | 'give up'> {
    const isClosing = this.#isClosing;
    const isConflict = (error as Error).name === CONFLICT;
    // The other writer's saves stay, and `finish` backs up this run's.
    if (isConflict && isClosing) return 'give up';
    if (this.#hasGivenUp) return 'give up';
    return new Promise((resolve) => {
      const timer = isConflict ? undefined : setTimeout(resolve, RETRY_MS, 'retry');
      // The question stays on show during a retry, so its answer may come after the promise has settled.
      const settle = (choice: 'retry' | 'give up'): void => {
        this.#hasGivenUp = choice === 'give up';
        this.#isDiscarded = this.#hasGivenUp && isClosing;
        clearTimeout(timer);
        resolve(choice);
      };
      this.failure.value = { message: messageOf(error), isConflict, isClosing, settle };
    });
  }
}
