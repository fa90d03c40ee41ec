import { type Attributes, MAX_ATTRIBUTE } from './conker';
import { type Dice, roll, toss } from './dice';
import { PERCENT, decay, divide, round } from './fixed';

/** Chances are in hundredths of a percent. What is neither a hit nor a miss is a tangle. */
const CERTAIN = 10_000;
const HIT_CHANCE = 8000;
/** What the widest target adds to the chance of a hit, and the narrowest takes away. */
const DIAMETER_SWING = 500;

/** The share of MAX_ATTRIBUTE that scales all damage, unless the JAD gives another. */
export const DAMAGE_PERCENT = 20;
const MIN_DAMAGE = 1;
/** The least damage of a hit in the first turns of a duel. After these, any hit smashes its target. */
const LEAST_DAMAGES = [1, 2, 4, 8, 20, 50, 120, 280, 560];
/** From this turn on no strike misses, so that every duel ends. */
export const LAST_TURN = 20;
/** Area and uplift are counted in quarters. */
const QUARTERS = 4;
const UPLIFT_QUARTERS = 5;
const SHORT_STRING = 256;
const LONG_STRING = 768;
const RECOIL_DIVISOR = 10;

export const OUTCOMES = ['hit', 'miss', 'tangle'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Strike {
  readonly power: number;
  readonly outcome: Outcome;
  /** To the target, and to the striker. */
  readonly damage: number;
  readonly recoil: number;
}

/** Reads the attribute Conkaz-Damage-Percent, which counts only as a whole number from 1 to 100. */
export function damagePercentFrom(attribute: string | null): number {
  const percent = Number(attribute);
  return Number.isInteger(percent) && percent >= 1 && percent <= PERCENT ? percent : DAMAGE_PERCENT;
}

function rollOutcome(dice: Dice, target: Attributes): Outcome {
  const hit =
    HIT_CHANCE - DIAMETER_SWING + divide(2 * DIAMETER_SWING * (target.diameter - 1), MAX_ATTRIBUTE - 1);
  const rolled = roll(dice, CERTAIN);
  if (rolled < hit) return 'hit';
  return rolled - hit < divide(CERTAIN - hit, 2) ? 'miss' : 'tangle';
}

/** The 1024 of the damage and the 1024 of the force cancel. Each product is divided at once, so none overflows. */
export function damageOf(
  striker: Attributes,
  target: Attributes,
  power: number,
  areaQuarters: number,
  damagePercent: number,
): number {
  const isUplifted = striker.stringLength <= SHORT_STRING || striker.stringLength >= LONG_STRING;
  let damage = decay(target.health, MAX_ATTRIBUTE) * striker.weight;
  damage = divide(damage * power, PERCENT);
  damage = divide(damage * damagePercent, PERCENT);
  damage = divide(damage * areaQuarters * (isUplifted ? UPLIFT_QUARTERS : QUARTERS), QUARTERS * QUARTERS);
  return Math.max(MIN_DAMAGE, round(damage));
}

/** It grows each turn, because light conkers would otherwise fight for hundreds. The first turn is 1. */
export function leastDamage(turn: number): number {
  return LEAST_DAMAGES[turn - 1] ?? MAX_ATTRIBUTE;
}

export function rollStrike(
  dice: Dice,
  striker: Attributes,
  target: Attributes,
  power: number,
  damagePercent: number,
  turn: number,
): Strike {
  const outcome = turn >= LAST_TURN ? 'hit' : rollOutcome(dice, target);
  if (outcome !== 'hit') return { power, outcome, damage: 0, recoil: 0 };
  const area = 1 + roll(dice, QUARTERS);
  const damage = Math.max(leastDamage(turn), damageOf(striker, target, power, area, damagePercent));
  return { power, outcome, damage, recoil: toss(dice) ? divide(damage, RECOIL_DIVISOR) : 0 };
}
