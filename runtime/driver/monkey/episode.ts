// What the search asks of a player, and what it gets back. It is all plain data, which may cross between threads.
import type { Guard } from '#jvm/load';
import type { WrittenStep } from '../steps/steps';
import type { Experience } from './explorer';
import type { Tactic } from './styles';

/** A part of the way to a moment of play: so many of the steps of an earlier episode, which `text` holds as JSON. */
export interface Leg {
  readonly id: number;
  readonly text: string;
  readonly steps: number;
}

/** A stretch of play in one style. Its outcome does not depend on which player plays it. */
export interface Episode {
  /** They are numbered from 0. */
  readonly id: number;
  /** The way from the launch to where it starts. */
  readonly route: readonly Leg[];
  readonly seed: number;
  readonly tactic: Tactic;
  /** How many moves at the start break into the game. */
  readonly interruptions: number;
  readonly span: number;
  readonly experience: Experience;
  /** The saturated places of which this player has not yet been told. */
  readonly saturated: readonly string[];
}

/** What shows on the screen, and what the fields of a Java midlet hold. */
export interface Look {
  readonly screen: string;
  readonly numbers: readonly (readonly [name: string, value: number])[];
  readonly counters: Float64Array | null;
}

export interface Move {
  readonly step: WrittenStep;
  /** The phone time at its end. */
  readonly time: number;
  /** The places in the code that it reached, each with how often its line of play has. */
  readonly places: readonly (readonly [place: string, hits: number])[];
  readonly look: Look | null;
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
  readonly experience: Experience;
  /** How many of the moves the style made. */
  readonly styled: number;
  /** Whether the lane can go on from the last move. */
  readonly goesOn: boolean;
  readonly hasExited: boolean;
  /** The fault that the last move ran into. */
  readonly fault: Fault | null;
  readonly hasGrown: boolean;
  /** Only the first episode lists them. */
  readonly guards: readonly Guard[];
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
