import { Graphics } from 'softkey/midp';
import type { Point, Size } from '../rules/geometry';
import { type SheetName, sheet } from './art';

/** The scenery of a level. It is a function of the frame number, so it needs no updating. */
export interface Backdrop {
  behindShips(g: Graphics, screen: Size, frame: number): void;
  aboveShips?(g: Graphics, screen: Size, frame: number): void;
}

const PIXELS_A_STAR = 1500;
/** The frames of the star picture through one twinkle. */
const TWINKLE = [1, 1, 1, 2, 3, 4, 3, 2, 1, 1, 0, 1, 1, 2, 2, 1];
const STAR_DEPTHS = 3;

/** Numbers from 0 to 1 that look random, and stay the same from frame to frame. */
function scatter(n: number): number {
  const mixed = Math.imul(n + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / (1 << 24);
}

/** A star that leaves the bottom of the screen comes back at a new place along the top. */
export function starAt(star: number, frame: number, { width, height }: Size): Point {
  const travel = scatter(star) * height + frame * 0.25 * (1 + (star % STAR_DEPTHS));
  const lap = Math.floor(travel / height);
  return { x: scatter(star + ((lap + 1) << 12)) * width, y: travel - lap * height };
}

function scroll(g: Graphics, screen: Size, name: SheetName, distance: number): void {
  const { image, width, height } = sheet(name);
  for (let y = (Math.floor(distance) % height) - height; y < screen.height; y += height) {
    for (let x = (((screen.width - width) >> 1) % width) - width; x < screen.width; x += width) {
      if (x > -width) g.drawImage(image, x, y, Graphics.TOP | Graphics.LEFT);
    }
  }
}

/** An endless procession of pictures, `gap` pixels apart, that has moved down by `distance`. */
function drift(
  g: Graphics,
  screen: Size,
  name: SheetName,
  kinds: number,
  gap: number,
  distance: number,
): void {
  const pictures = sheet(name);
  const travel = distance + screen.height;
  for (let n = Math.floor(travel / gap); n >= 0 && travel - n * gap < screen.height + pictures.height; n--) {
    pictures.draw(
      g,
      n % kinds,
      scatter(n + pictures.width) * screen.width,
      travel - n * gap - pictures.height / 2,
    );
  }
}

export const STAR_FIELD: Backdrop = {
  behindShips(g, screen, frame) {
    const { width, height } = screen;
    const stars = sheet('stars');
    scroll(g, screen, 'nebula', frame / 8);
    for (let n = 0; n < (width * height) / PIXELS_A_STAR; n++) {
      const depth = n % STAR_DEPTHS;
      const { x, y } = starAt(n, frame, screen);
      const brightness = TWINKLE[((frame >> 2) + n * 7) % TWINKLE.length];
      stars.draw(g, depth === 2 ? brightness : brightness >> 1, x, y);
    }
    drift(g, screen, 'planet', 1, height * 2, frame / 6 - height * 0.3);
  },
};

const CLOUD_WORLD: Backdrop = {
  behindShips(g, screen, frame) {
    const ground = Math.floor(frame / 3);
    scroll(g, screen, 'sea', ground);
    drift(g, screen, 'islands', 3, Math.floor(20_000 / screen.width), ground);
    drift(g, screen, 'low-clouds', 3, 9000 / screen.width, frame * 0.75);
  },
  aboveShips(g, screen, frame) {
    drift(g, screen, 'high-clouds', 2, 30_000 / screen.width, frame * 1.6);
  },
};

const HIVE: Backdrop = {
  behindShips: (g, screen, frame) => scroll(g, screen, 'hive', frame),
};

export const LEVEL_BACKDROPS: readonly Backdrop[] = [STAR_FIELD, CLOUD_WORLD, HIVE];
