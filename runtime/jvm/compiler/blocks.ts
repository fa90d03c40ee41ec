import type { JavaClass } from '../link/java-class';
import type { Slot } from './slots';

export type Exit =
  | { readonly kind: 'leave'; readonly code: string; readonly values?: readonly string[] }
  | { readonly kind: 'jump'; readonly target: Block }
  | { readonly kind: 'branch'; readonly test: string; readonly taken: Block; readonly target: Block }
  | {
      readonly kind: 'switch';
      readonly value: string;
      readonly cases: ReadonlyMap<Block, readonly number[]>;
      readonly target: Block;
    };

/** A place at which a method can be left when its thread blocks, and entered again later. */
export interface Point {
  readonly id: number;
  readonly line: number;
  /** What must be saved. */
  readonly variables: readonly string[];
  /** The variable that takes the value which the thread waited for. */
  readonly result: string | null;
}

export interface Catch {
  /** Null catches everything. */
  readonly type: JavaClass | null;
  readonly target: Block;
}

/** A run of instructions with one entry, and the JavaScript that it became. */
export class Block {
  /** Statements, between which lie the points. */
  parts: (string | Point)[] = [];
  exit: Exit = { kind: 'leave', code: '' };
  catches: readonly Catch[] = [];
  cycles = 0;
  /** The most that it can cost beyond those: in the leaves that it calls, or an increment that it may skip. */
  extraCycles = 0;
  /** Whether anything in it can charge the CPU. */
  callsOut = false;
  /** Whether it calls a method that may in turn call others without end. */
  goesDeeper = false;
  line = 0;

  constructor(
    readonly id: number,
    readonly start: number,
    readonly locals: Slot[],
    readonly stack: Slot[],
    /** The classes whose initialisation every path to it has seen to. */
    readonly initialised: Set<JavaClass>,
  ) {}

  get points(): Point[] {
    return this.parts.filter((part) => typeof part !== 'string');
  }

  /** The block that follows if no branch is taken comes last. */
  get successors(): Block[] {
    const { exit } = this;
    if (exit.kind === 'leave') return [];
    if (exit.kind === 'jump') return [exit.target];
    return exit.kind === 'branch' ? [exit.taken, exit.target] : [...exit.cases.keys(), exit.target];
  }
}
