import { Image } from 'softkey/midp';
import { type Conker, MAX_ATTRIBUTE } from '../rules/conker';
import { screenWidth } from './measures';

/** Below this health a conker shows its cracks. */
const CRACKED_BELOW = MAX_ATTRIBUTE >> 2;
const LARGE_SCREEN = 220;

const load = (name: string): Image => Image.createImage(`/${name}.png`);

export class Art {
  readonly bag: Image;
  readonly play: Image;
  readonly logo: Image;
  /** Two conkers for the title screen. */
  readonly champions: readonly Image[];
  readonly leaves = load('leaves');
  readonly phone = load('phone');
  readonly remote = load('remote');
  readonly die = load('die');
  readonly winner = load('winner');
  readonly smushed = load('smushed');
  private readonly icons = { husk: load('husk'), whole: load('icon'), cracked: load('icon-cracked') };
  private readonly portraits = { whole: load('conker'), cracked: load('conker-cracked') };

  constructor() {
    const size = screenWidth() >= LARGE_SCREEN ? '-large' : '';
    this.bag = load(`bag${size}`);
    this.play = load(`play${size}`);
    this.logo = load(`logo${size}`);
    this.champions = [load(`champion${size}`), load(`rival${size}`)];
  }

  get iconWidth(): number {
    return this.icons.whole.getWidth();
  }

  /** For lists. A conker stays in its husk until it is activated. */
  iconOf(conker: Conker): Image {
    return this.icons[conker.activated ? conditionOf(conker) : 'husk'];
  }

  portraitOf(conker: Conker): Image {
    return this.portraits[conditionOf(conker)];
  }
}

function conditionOf(conker: Conker): 'whole' | 'cracked' {
  return conker.health < CRACKED_BELOW ? 'cracked' : 'whole';
}
