import { Graphics, Image, Sprite } from 'softkey/midp';

/** The number of frames that lie side by side in each picture. */
const FRAME_COUNTS = {
  logo: 1,
  'logo-large': 1,
  ships: 4,
  'ships-large': 4,
  'spare-ship': 1,
  exhaust: 2,
  'exhaust-large': 2,
  bullets: 4,
  waves: 5,
  items: 4,
  green: 3,
  red: 3,
  ufo: 3,
  mothership: 3,
  plasma: 2,
  flame: 2,
  spark: 4,
  explosion: 8,
  nebula: 1,
  stars: 5,
  planet: 1,
  sea: 1,
  islands: 3,
  'low-clouds': 3,
  'high-clouds': 2,
  hive: 1,
};

export type SheetName = keyof typeof FRAME_COUNTS;

export class Sheet {
  readonly image: Image;
  /** The size of one frame. */
  readonly width: number;
  readonly height: number;

  constructor(name: SheetName) {
    this.image = Image.createImage(`/${name}.png`);
    this.width = this.image.getWidth() / FRAME_COUNTS[name];
    this.height = this.image.getHeight();
  }

  /** Draws a frame round its centre. */
  draw(g: Graphics, frame: number, x: number, y: number): void {
    const { image, width, height } = this;
    g.drawRegion(
      image,
      frame * width,
      0,
      width,
      height,
      Sprite.TRANS_NONE,
      x,
      y,
      Graphics.HCENTER | Graphics.VCENTER,
    );
  }
}

const sheets = new Map<SheetName, Sheet>();

/** Loads a picture the first time that it is needed. */
export function sheet(name: SheetName): Sheet {
  let found = sheets.get(name);
  if (found === undefined) sheets.set(name, (found = new Sheet(name)));
  return found;
}
