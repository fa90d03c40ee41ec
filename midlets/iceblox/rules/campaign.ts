import { LEVELS, type Level } from './levels';

export const START_LIVES = 3;
export const MAX_LIVES = 5;
export const LEVEL_POINTS = 500;

/** The score, the lives and the way through the levels. */
export class Campaign {
  score = 0;
  lives = START_LIVES;

  /** `stage` counts from 0. */
  constructor(public stage = 0) {}

  get level(): Level {
    return LEVELS[this.stage];
  }

  get isWon(): boolean {
    return this.stage === LEVELS.length;
  }

  /** Each level gives points and a life. */
  clearLevel(): void {
    this.score += LEVEL_POINTS;
    this.lives = Math.min(MAX_LIVES, this.lives + 1);
    this.stage++;
  }
}
