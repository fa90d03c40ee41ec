// What the search asks of a player, and what it gets back. It is all plain data, which may cross between threads.
import type { Checkpoint } from '../checkpoints/checkpoint';
import type { WrittenStep } from '../steps/steps';
import type { Experience } from './explorer';
import type { FreezeState } from './freeze-watch';
import type { LoopState } from './loop-watch';
import type { Tactic } from './styles';

/** A checkpoint, with what the monkey knew of its line of play at that moment. */
export interface Snapshot {
  readonly checkpoint: Checkpoint;
  readonly counts: ReadonlyMap<string, number>;
  readonly loop: LoopState;
  readonly freeze: FreezeState;
}

/** The way to a moment of play: from a snapshot, or from the launch, through these steps. */
export interface Route {
  readonly snapshot: Snapshot | null;
  readonly steps: readonly WrittenStep[];
}

/** A stretch of play in one style. Its outcome does not depend on which player plays it, or by what route. */
export interface Episode {
  readonly lane: number;
  /** Null goes on from where this player left the lane. */
  readonly route: Route | null;
  readonly seed: number;
  readonly tactic: Tactic;
  /** How many moves at the start break into the game. */
  readonly interruptions: number;
  readonly span: number;
  readonly experience: Experience;
  /** The saturated places of which this player has not yet been told. */
  readonly saturated: readonly string[];
}

/** A sign of progress: a place in the code with its count, a screen, or a number on the screen with its value. */
export type Sighting = readonly [kind: 'place' | 'screen' | 'number', name: string, level: number];

export interface Move {
  readonly step: WrittenStep;
  /** The phone time at its end. */
  readonly time: number;
  readonly sightings: readonly Sighting[];
}

/** The two texts of a `StepFailure`. */
interface Fault {
  readonly problem: string;
  readonly message: string;
}

export interface Outcome {
  readonly moves: readonly Move[];
  /** The phone time that it played, without the route. */
  readonly played: number;
  /** Of the moment at which it began. */
  readonly snapshot: Snapshot | null;
  readonly experience: Experience;
  /** How many of the moves the style made. */
  readonly styled: number;
  /** Whether the lane can go on from the last move. */
  readonly goesOn: boolean;
  /** The fault that the last move ran into. */
  readonly fault: Fault | null;
  readonly hasGrown: boolean;
}

/** A fault with the steps from the launch to it, and the moves that are known to end the midlet. */
export interface Finding extends Fault {
  readonly steps: readonly WrittenStep[];
  readonly exits: Set<string>;
}

export interface Failure {
  readonly message: string;
  /** A flow's steps that fail in the same way. */
  readonly steps: readonly WrittenStep[];
}

export interface Player {
  play(episode: Episode): Promise<Outcome>;
  examine(finding: Finding): Promise<Failure | null>;
}
