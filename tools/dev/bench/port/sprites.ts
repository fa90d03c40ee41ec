import { Graphics, Image } from 'softkey/midp';
import { Scene } from './scene';

const TILE = 16;
const SPRITE = 24;
const POSES = 4;
const MAP_SIZE = 64;
const MAX_X = 240 - SPRITE;
const MAX_Y = 320 - SPRITE;
const TOP_LEFT = Graphics.TOP | Graphics.LEFT;
const TILE_COLOURS = [0x307830, 0x408838, 0x286828, 0x907848, 0x686870, 0xb0a060, 0x2850a0, 0x3868b8];

function image(
  width: number,
  height: number,
  alpha: boolean,
  pixel: (x: number, y: number) => number,
): Image {
  const argb = new Int32Array(width * height).map((_, at) => pixel(at % width, (at / width) | 0));
  return Image.createRGBImage(argb, width, height, alpha);
}

function poses(pixel: (dx: number, dy: number, pose: number) => number): Image {
  return image(SPRITE * POSES, SPRITE, true, (x, y) =>
    pixel((x % SPRITE) - SPRITE / 2, y - SPRITE / 2, (x / SPRITE) | 0),
  );
}

function creature(colour: number): Image {
  return poses((dx, dy, pose) => {
    const mouth = Math.abs(dy) * 4 < dx * (pose + 1);
    const eye = Math.abs(dx) < 2 && Math.abs(dy + 6) < 2;
    return dx * dx + dy * dy < 125 && !mouth ? 0xff000000 | (eye ? 0 : colour) : 0;
  });
}

function glow(colour: number): Image {
  return poses(
    (dx, dy, pose) => (Math.max(240 - (((dx * dx + dy * dy) * (4 + pose)) >> 1), 0) << 24) | colour,
  );
}

export class SpritesScene extends Scene {
  private readonly tiles = image(
    TILE * 8,
    TILE,
    false,
    (x, y) => TILE_COLOURS[x >> 4] + (((x * 7) ^ (y * 13)) & 31) * 0x010101,
  );
  private readonly sheets = [creature(0xffd020), creature(0xf04060), glow(0x80f0ff)];
  private readonly actors = Array.from({ length: 60 }, () => ({
    x: this.dice.roll(MAX_X),
    y: this.dice.roll(MAX_Y),
    speedX: this.dice.between(-3, 3),
    speedY: this.dice.between(1, 3),
  }));
  private readonly map = new Int8Array(MAP_SIZE * MAP_SIZE).map(() => this.dice.roll(8));
  private cameraX = 0;
  private cameraY = 0;

  update(): void {
    this.cameraX += 2;
    this.cameraY += 1;
    for (const actor of this.actors) {
      actor.x += actor.speedX;
      actor.y += actor.speedY;
      if (actor.x < 0 || actor.x > MAX_X) actor.speedX = -actor.speedX;
      if (actor.y < 0 || actor.y > MAX_Y) actor.speedY = -actor.speedY;
      this.mix(actor.x * 1024 + actor.y);
    }
  }

  override draw(g: Graphics): void {
    let row = (this.cameraY / TILE) | 0;
    for (let y = 0 - (this.cameraY % TILE); y < this.height; y += TILE, row++) {
      let column = (this.cameraX / TILE) | 0;
      for (let x = 0 - (this.cameraX % TILE); x < this.width; x += TILE, column++) {
        const tile = this.map[(row & (MAP_SIZE - 1)) * MAP_SIZE + (column & (MAP_SIZE - 1))];
        g.setClip(x, y, TILE, TILE);
        g.drawImage(this.tiles, x - tile * TILE, y, TOP_LEFT);
      }
    }
    for (let i = 0; i < this.actors.length; i++) this.drawActor(g, i);
    g.setClip(0, 0, this.width, this.height);
  }

  private drawActor(g: Graphics, index: number): void {
    const { x, y } = this.actors[index];
    const sheet = this.sheets[index % this.sheets.length];
    const left = (((this.frame >> 2) + index) % POSES) * SPRITE;
    if (index % 4 === 0) {
      g.setClip(0, 0, this.width, this.height);
      g.drawRegion(sheet, left, 0, SPRITE, SPRITE, (index >> 2) % 8, x, y, TOP_LEFT);
    } else {
      g.setClip(x, y, SPRITE, SPRITE);
      g.drawImage(sheet, x - left, y, TOP_LEFT);
    }
  }
}
