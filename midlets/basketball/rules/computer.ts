import { AXIS, COURT_SIZE, FLOOR, step } from './court';
import { LEVELS, type Match } from './match';

/** In ticks. The first gives a human the time to react. */
export const LOOSE_BALL_WAIT = 8;
export const DEFENCE_WAIT = 30;
export const GUARD_GAP = 20;
export const BACK_OFF_GAP = 29;
export const SIDESTEP = 15;
/** A human who is nearer than this to the computer's line is in its way. */
export const LANE_WIDTH = 8;
/** A human who runs this near to the computer is chasing it. */
export const CHASE_GAP = 36;
/** The computer has the breath to sprint in one attack of this many. */
export const ATTACKS_A_SPRINT = 3;
export const SHOOTING_SPOT = (COURT_SIZE * 11) / 32;

/** Makes the computer's move of one tick, and says whether it shoots. */
export function moveComputer(match: Match, humanRuns: boolean): boolean {
  const { state, ticks, computer, human, ball } = match;
  if (state === 'computerHasIt') {
    const isChased = humanRuns && Math.abs(computer.x - human.x) <= CHASE_GAP;
    return isChased && isFresh(match) ? breakAway(match) : attack(match);
  }
  if (state === 'loose' && ticks > LOOSE_BALL_WAIT) step(computer, ball.x - computer.x, ball.y - computer.y);
  if (state === 'humanHasIt' && ticks > DEFENCE_WAIT) {
    step(computer, human.x + GUARD_GAP - computer.x, human.y - computer.y);
  }
  return false;
}

function attack({ computer, human }: Match): boolean {
  if (computer.x === SHOOTING_SPOT) return true;
  const gap = computer.x - human.x;
  if (computer.plan === 'sidestep' && computer.y === computer.lane) computer.plan = 'drive';
  const blocked = gap >= 0 && gap <= BACK_OFF_GAP && Math.abs(computer.y - human.y) < LANE_WIDTH;
  if (computer.plan === 'drive' && blocked) computer.plan = 'backOff';
  if (computer.plan === 'backOff' && (gap >= BACK_OFF_GAP || gap < 0 || computer.x === FLOOR.right)) {
    computer.plan = 'sidestep';
    computer.lane = openLane(computer.y, human.y);
  }
  if (computer.plan === 'drive') step(computer, SHOOTING_SPOT - computer.x, 0);
  else if (computer.plan === 'backOff') step(computer, 1, 0);
  else step(computer, 0, computer.lane - computer.y);
  return false;
}

/** It follows from the moment at which the attack began, so a stored game goes on as it would have. */
function isFresh({ level, timeLeft, ticks }: Match): boolean {
  const start = timeLeft / LEVELS[level].period + ticks;
  return (Math.imul(start, 0x9e3779b1) >>> 16) % ATTACKS_A_SPRINT === 0;
}

/**
 * Someone as quick as the computer could stay in its way for ever. So when it is chased it may sprint, at two
 * steps a tick: out of the human's line, and then for the shooting spot.
 */
function breakAway({ computer, human }: Match): boolean {
  for (let stride = 0; stride < 2; stride++) {
    if (computer.x === SHOOTING_SPOT) return true;
    const isInLine = Math.abs(computer.y - human.y) < LANE_WIDTH;
    const away = Math.sign(computer.y - human.y) || Math.sign(AXIS - computer.y) || 1;
    const isCrowded = isInLine && Math.abs(computer.x - human.x) < BACK_OFF_GAP;
    step(computer, isCrowded ? 0 : SHOOTING_SPOT - computer.x, isInLine ? away : 0);
  }
  computer.plan = 'drive';
  return false;
}

/** A sidestep away from the human, unless that leaves the floor. */
function openLane(y: number, humanY: number): number {
  const way = Math.sign(y - humanY) || Math.sign(AXIS - y) || 1;
  const lane = y + way * SIDESTEP;
  return lane >= FLOOR.top && lane <= FLOOR.bottom ? lane : y - way * SIDESTEP;
}
