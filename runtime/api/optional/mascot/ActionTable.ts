import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type Action, FRAME } from './engine/action';
import { readMtra } from './formats/mtra';
import { load } from './loading';

export let actionOf: (table: ActionTable, index: number) => Action;

/** The animations of an MTRA file, for `Figure.setPosture`. */
export class ActionTable {
  #actions: readonly Action[];
  /** The keyframes take as much as they do in the file. */
  #heapBytes = 0;

  static {
    actionOf = (table, index) => {
      const actions = notNull(table, 'The action table').#actions;
      const action = actions[index | 0];
      if (action === undefined)
        throw new IllegalArgumentException(`There is no action ${index} in a table of ${actions.length}`);
      return action;
    };
    traceWith(ActionTable, (table) => table.#heapBytes);
  }

  /** `source` is the file's bytes, or the name of a resource. */
  constructor(source: Int8Array | string) {
    this.#actions = load(source, (bytes) => {
      claimMemory((this.#heapBytes = bytes.length));
      return readMtra(bytes);
    });
  }

  getNumActions(): number {
    return this.#actions.length;
  }

  /** The length of an action, in the 65536ths of a frame that `setPosture` takes. */
  getNumFrames(idx: number): number {
    return (actionOf(this, idx).frames * FRAME) | 0;
  }

  /** Frees its memory. Figures keep the postures that they have. */
  dispose(): void {
    this.#actions = [];
    this.#heapBytes = 0;
  }

  /** @deprecated Use `getNumActions`. */
  getNumAction(): number {
    return this.getNumActions();
  }

  /** @deprecated Use `getNumFrames`. */
  getNumFrame(idx: number): number {
    return this.getNumFrames(idx);
  }
}

declareFacts(ActionTable, { neverBlocks: ALL_MEMBERS });
