import { type Dice, roll } from './dice';

export const BAG_SIZE = 5;
export const MAX_NAME_LENGTH = 20;
/** The most health, diameter, weight or string length. */
export const MAX_ATTRIBUTE = 1024;

/** What activation decides. Each starts between 1 and MAX_ATTRIBUTE. */
export interface Attributes {
  health: number;
  diameter: number;
  weight: number;
  stringLength: number;
}

export interface Conker extends Attributes {
  /** Never shown. */
  readonly id: number;
  name: string;
  gamesPlayed: number;
  score: number;
  activated: boolean;
}

/** "Conka 1" to "Conka 5". Their ids run on from a random number, so no two are the same. */
export function newConkers(dice: Dice): Conker[] {
  const firstId = dice.nextInt();
  const conkers: Conker[] = [];
  for (let index = 0; index < BAG_SIZE; index++) {
    conkers.push({
      id: (firstId + index) | 0,
      name: `Conka ${index + 1}`,
      gamesPlayed: 0,
      score: 0,
      activated: false,
      health: 0,
      diameter: 1,
      weight: 1,
      stringLength: 1,
    });
  }
  return conkers;
}

export function randomAttributes(dice: Dice): Attributes {
  const next = (): number => 1 + roll(dice, MAX_ATTRIBUTE);
  return { health: next(), diameter: next(), weight: next(), stringLength: next() };
}

/** Only the first activation counts. */
export function activate(conker: Conker, attributes: Attributes): void {
  if (!conker.activated) Object.assign(conker, attributes, { activated: true });
}

/** Highest score first. Equal scores keep their order. */
export function ranked(conkers: readonly Conker[]): Conker[] {
  return [...conkers].sort((a, b) => b.score - a.score);
}
