import { signal } from '@preact/signals';
import { messageOf } from '../contracts/peer';
import { type Stores, overlay, within } from '../contracts/stores';
import { CONFLICT, type Change, type Entry, changesEndingWith } from '../contracts/vault';
import { vault } from './site';

/** A commit that failed. The phones stand still until it is settled. */
export interface SaveTrouble {
  readonly message: string;
  readonly isConflict: boolean;
  readonly settle: (choice: 'retry' | 'give up') => void;
}

/** Carries what a run's midlets write to the vault, and never over what someone else has put there. */
export class Saver {
  readonly isOn = signal(true);
  readonly trouble = signal<SaveTrouble | null>(null);
  /** What the vault holds, as far as this run knows. */
  #stored: readonly Entry[];
  #last = Promise.resolve();

  /** With null, nothing is saved. */
  constructor(stored: readonly Entry[] | null) {
    this.#stored = stored ?? [];
    this.isOn.value = stored !== null;
  }

  /** After going back, `written` also differs from the vault in ways that `writes` do not explain. */
  commit(written: Stores, writes: readonly Change[]): Promise<void> {
    // The worker that a rewind has ended may have left a commit on its way.
    return (this.#last = this.#last.then(() => this.#commit(written, writes)));
  }

  async #commit(written: Stores, writes: readonly Change[]): Promise<void> {
    const changes = changesEndingWith(within(written.scope, this.#stored), written.entries, writes);
    while (this.isOn.value && changes.length > 0) {
      try {
        await vault.commit('saves', changes);
        this.#stored = overlay(this.#stored, written);
        return;
      } catch (error) {
        const isConflict = (error as Error).name === CONFLICT;
        const choice = await new Promise<'retry' | 'give up'>((settle) => {
          this.trouble.value = { message: messageOf(error), isConflict, settle };
        });
        this.trouble.value = null;
        if (choice === 'give up') this.isOn.value = false;
      }
    }
  }
}
