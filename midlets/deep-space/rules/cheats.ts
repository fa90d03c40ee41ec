import type { Campaign } from './campaign';
import { seconds } from './time';

/** The codes use only digits that do not steer. */
const CHEATS: Readonly<Record<string, (campaign: Campaign) => void>> = {
  '1379': ({ world }) => (world.ship.shield = seconds(60)),
  '1199': ({ world }) => world.ship.addShip(),
  '3377': ({ world }) => world.ship.powerUp(),
  '9090': (campaign) => campaign.endLevel(),
};
const CODE_LENGTH = 4;

export class Cheats {
  used = false;
  #typed = '';

  type(digit: string, campaign: Campaign): void {
    this.#typed = (this.#typed + digit).slice(-CODE_LENGTH);
    const cheat = CHEATS[this.#typed];
    if (!cheat) return;
    this.#typed = '';
    this.used = true;
    cheat(campaign);
    campaign.world.cue('item');
  }
}
