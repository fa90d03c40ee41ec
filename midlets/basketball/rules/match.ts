import { AXIS, COURT_SIZE, MIDDLE, type Spot } from './court';

export const MATCH_MS = 120_000;
/** The milliseconds of a tick. Each divides `MATCH_MS`, so every level lasts exactly as long. */
export const LEVELS = [
  { name: 'Easy', period: 75 },
  { name: 'Normal', period: 50 },
  { name: 'Hard', period: 30 },
] as const;
export const DEFAULT_LEVEL = 1;

/** Where the players restart after a basket. */
export const HUMAN_START = (COURT_SIZE * 3) / 16;
export const COMPUTER_START = (COURT_SIZE * 13) / 16;
/** How far from the ball each player stands for the jump ball, and the ticks for which it is out of reach. */
export const JUMP_BALL_GAP = 10;
export const TOSS_TICKS = 20;
export const LOWEST_BOUNCE = 3;
export const HIGHEST_BOUNCE = 9;

export const STATES = ['loose', 'humanHasIt', 'computerHasIt', 'humanShot', 'computerShot'] as const;
export type State = (typeof STATES)[number];

/** The stages of the computer's attack. */
export const PLANS = ['drive', 'backOff', 'sidestep'] as const;
export type Plan = (typeof PLANS)[number];

/** The whole state of a game, as plain data. */
export interface Match {
  readonly level: number;
  /** In milliseconds. The game is over at 0. */
  timeLeft: number;
  state: State;
  /** Since the state began. */
  ticks: number;
  readonly human: Spot & { score: number };
  readonly computer: Spot & { score: number; plan: Plan; lane: number };
  /** `thrownFrom` is the y at which the present shot began. */
  readonly ball: Spot & { height: number; rising: boolean; thrownFrom: number };
}

/** A game at its opening jump ball. */
export function newMatch(level: number): Match {
  return {
    level,
    timeLeft: MATCH_MS,
    state: 'loose',
    ticks: 0,
    human: { x: MIDDLE - JUMP_BALL_GAP, y: AXIS, score: 0 },
    computer: { x: MIDDLE + JUMP_BALL_GAP, y: AXIS, score: 0, plan: 'drive', lane: AXIS },
    ball: { x: MIDDLE, y: AXIS, height: HIGHEST_BOUNCE, rising: false, thrownFrom: AXIS },
  };
}

/** Whether the ball is still loose from the opening toss. */
export function isJumpBall({ state, ticks, level, timeLeft }: Match): boolean {
  return state === 'loose' && timeLeft === MATCH_MS - ticks * LEVELS[level].period;
}
