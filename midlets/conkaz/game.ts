import type { Bag } from './Bag';
import type { Dice } from './rules/dice';
import type { Art } from './screens/Art';
import type { Ui } from './screens/Ui';

/** What every screen may use. */
export interface Game {
  readonly ui: Ui;
  readonly art: Art;
  readonly bag: Bag;
  readonly dice: Dice;
  readonly damagePercent: number;
}
