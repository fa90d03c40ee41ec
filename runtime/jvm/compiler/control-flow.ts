import type { Block } from './blocks';

/**
 * Puts blocks together. The variable `p` names a place to go to that no plain jump reaches: a handler,
 * a point at which a frame resumes, or the inside of a loop. It is 0 otherwise.
 */
export interface ControlFlow {
  /** Lets the method be entered at a block, or at a point in it, by setting `p` to `id`. */
  addEntry(block: Block, id: number): void;
  /** The statements that charge `cycles`, do `before` and go to another block. `last` allows falling through. */
  jump(from: Block, to: Block, cycles: number, before: string, last: boolean): string;
  /** `parts` gives a block's check of the clock, and its statements cut at the points that are entries. */
  render(parts: (block: Block) => BlockText): string | null;
}

export interface BlockText {
  readonly check: string;
  readonly first: string;
  readonly resumed: readonly (readonly [id: number, text: string])[];
}

export function cases(resumed: BlockText['resumed']): string {
  return resumed.map(([id, text]) => `case ${id}:p=0;${text}`).join('');
}

export function chargeOf(cycles: number): string {
  return cycles === 0 ? '' : `$meter.fuel-=${cycles};`;
}
