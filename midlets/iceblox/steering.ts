import { System } from 'softkey/midp';
import { Spotlet } from 'softkey/palm';
import { DOWN, type Direction, LEFT, RIGHT, UP } from './rules/field';

/** A key that comes again this soon is being held. */
const REPEAT_MS = 130;
/** Nothing tells of a release, so a held key counts only until its next repeat is due. */
const HELD_TICKS = 2;
/** A pen this close to the penguin's middle asks for nothing, in pixels. */
const DEAD_ZONE = 8;

const BUTTONS = new Map<number, Direction>([
  [Spotlet.KEY_HARD1, LEFT],
  [Spotlet.KEY_HARD2, UP],
  [Spotlet.KEY_HARD3, DOWN],
  [Spotlet.KEY_HARD4, RIGHT],
]);

export function directionOf(key: number): Direction | undefined {
  return BUTTONS.get(key);
}

/** Turns buttons and the pen into the way that the penguin should go. A press or a tap is one step. */
export class Steering {
  #wish: Direction | null = null;
  #ticksLeft = 0;
  #lastButton: Direction | null = null;
  #lastTime = 0;
  #pen: { x: number; y: number } | null = null;
  #isPenDown = false;
  #isTapUnused = false;

  button(direction: Direction): void {
    const now = System.currentTimeMillis();
    const isHeld = direction === this.#lastButton && now - this.#lastTime < REPEAT_MS;
    this.#ticksLeft = isHeld ? HELD_TICKS : Infinity;
    this.#wish = this.#lastButton = direction;
    this.#lastTime = now;
    this.#isTapUnused = false;
  }

  penDown(x: number, y: number): void {
    this.#isPenDown = this.#isTapUnused = true;
    this.#wish = null;
    this.penMove(x, y);
  }

  penMove(x: number, y: number): void {
    this.#pen = { x, y };
  }

  penUp(): void {
    this.#isPenDown = false;
  }

  /** Call it once a tick, with the penguin's middle in pixels. */
  wish(x: number, y: number): Direction | null {
    if (this.#wish !== null && this.#ticksLeft-- > 0) return this.#wish;
    if (this.#pen === null || !(this.#isPenDown || this.#isTapUnused)) return null;
    const across = this.#pen.x - x;
    const down = this.#pen.y - y;
    if (Math.max(Math.abs(across), Math.abs(down)) <= DEAD_ZONE) return null;
    if (Math.abs(across) > Math.abs(down)) return across < 0 ? LEFT : RIGHT;
    return down < 0 ? UP : DOWN;
  }

  /** The wish has been acted on. */
  used(): void {
    this.#wish = null;
    this.#isTapUnused = false;
  }
}
