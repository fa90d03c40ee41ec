import { moveComputer } from './computer';
import { AXIS, COURT_SIZE, RIGHT_BASKET, RIM_HEIGHT, type Spot, step } from './court';
import {
  COMPUTER_START,
  HIGHEST_BOUNCE,
  HUMAN_START,
  LEVELS,
  LOWEST_BOUNCE,
  type Match,
  type State,
  TOSS_TICKS,
  isJumpBall,
} from './match';

/** How near a player must be to take the ball. */
export const REACH_ACROSS = 21;
export const REACH_UP_OR_DOWN = 5;
/** The ticks for which a player who has won the ball cannot lose it. */
export const HUMAN_GRACE = 10;
export const COMPUTER_GRACE = 5;
export const SHOT_TICKS = 29;
export const RELEASE_HEIGHT = 27;
/** How far the middle of a shot's arc is above the straight line to the rim. */
export const ARC_HEIGHT = 22;
export const BASKET_TOLERANCE = 10;
export const BASKET_POINTS = 2;
/** A shot that would leave the court stops here. */
const END_WALL = COURT_SIZE - 3;

export interface Input {
  readonly dx: number;
  readonly dy: number;
  readonly shoot: boolean;
}

export type PlayEvent = 'bounce' | 'take' | 'shot' | 'miss' | 'humanScores' | 'computerScores' | 'end';

/** Moves everything by one tick, and tells `happened` of each thing to be heard or shown. */
export function tick(match: Match, input: Input, happened: (event: PlayEvent) => void): void {
  if (match.timeLeft === 0) return;
  match.timeLeft = Math.max(0, match.timeLeft - LEVELS[match.level].period);
  match.ticks++;
  step(match.human, input.dx, input.dy);
  const computerShoots = moveComputer(match, input.dx !== 0 || input.dy !== 0);
  const event = moveBall(match, input.shoot, computerShoots);
  if (event !== null) happened(event);
  if (match.timeLeft === 0) happened('end');
}

function moveBall(match: Match, humanShoots: boolean, computerShoots: boolean): PlayEvent | null {
  const { human, computer, ball, ticks } = match;
  switch (match.state) {
    case 'loose': {
      if (isJumpBall(match) && ticks < TOSS_TICKS) return null;
      const humanIsNearer = Math.abs(human.x - ball.x) <= Math.abs(computer.x - ball.x);
      if (reaches(human, ball) && (humanIsNearer || !reaches(computer, ball)))
        return give(match, 'humanHasIt');
      return reaches(computer, ball) ? give(match, 'computerHasIt') : bounce(match);
    }
    case 'humanHasIt':
      placeBall(match, human);
      if (humanShoots) return shoot(match, 'humanShot');
      return ticks > HUMAN_GRACE && reaches(computer, ball) ? give(match, 'computerHasIt') : bounce(match);
    case 'computerHasIt':
      placeBall(match, computer);
      if (computerShoots) return shoot(match, 'computerShot');
      return ticks > COMPUTER_GRACE && reaches(human, ball) ? give(match, 'humanHasIt') : bounce(match);
    case 'humanShot':
      if (!fly(match, 1)) return null;
      if (Math.abs(ball.x - RIGHT_BASKET) <= BASKET_TOLERANCE) return score(match, human);
      enter(match, 'loose');
      return 'miss';
    case 'computerShot':
      return fly(match, -1) ? score(match, computer) : null;
  }
}

function reaches(player: Spot, ball: Spot): boolean {
  return Math.abs(player.x - ball.x) <= REACH_ACROSS && Math.abs(player.y - ball.y) <= REACH_UP_OR_DOWN;
}

function placeBall({ ball }: Match, { x, y }: Spot): void {
  ball.x = x;
  ball.y = y;
}

function enter(match: Match, state: State): void {
  match.state = state;
  match.ticks = 0;
  match.computer.plan = 'drive';
  match.ball.height = HIGHEST_BOUNCE;
  match.ball.rising = false;
}

function give(match: Match, state: 'humanHasIt' | 'computerHasIt'): PlayEvent {
  enter(match, state);
  placeBall(match, state === 'humanHasIt' ? match.human : match.computer);
  return 'take';
}

function bounce({ ball }: Match): PlayEvent | null {
  ball.height += ball.rising ? 1 : -1;
  if (ball.height === LOWEST_BOUNCE || ball.height === HIGHEST_BOUNCE) ball.rising = !ball.rising;
  return ball.height === LOWEST_BOUNCE ? 'bounce' : null;
}

function shoot(match: Match, state: State): PlayEvent {
  enter(match, state);
  match.ball.thrownFrom = match.ball.y;
  match.ball.height = RELEASE_HEIGHT;
  return 'shot';
}

/** A shooter aims at the basket's line, so only the length can be wrong. Says whether the shot has ended. */
function fly({ ball, ticks }: Match, way: 1 | -1): boolean {
  const between = (from: number, to: number): number => from + ((((to - from) * ticks) / SHOT_TICKS) | 0);
  const arc = ((4 * ARC_HEIGHT * ticks * (SHOT_TICKS - ticks)) / (SHOT_TICKS * SHOT_TICKS)) | 0;
  ball.x = Math.min(END_WALL, ball.x + way);
  ball.y = between(ball.thrownFrom, AXIS);
  ball.height = between(RELEASE_HEIGHT, RIM_HEIGHT) + arc;
  return ticks >= SHOT_TICKS;
}

function score(match: Match, scorer: { score: number }): PlayEvent {
  const { human, computer } = match;
  scorer.score += BASKET_POINTS;
  human.x = HUMAN_START;
  computer.x = COMPUTER_START;
  human.y = computer.y = AXIS;
  give(match, scorer === human ? 'computerHasIt' : 'humanHasIt');
  return scorer === human ? 'humanScores' : 'computerScores';
}
