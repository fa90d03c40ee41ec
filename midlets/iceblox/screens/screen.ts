import { Spotlet } from 'softkey/palm';

/** The keys that a keyboard's fire and back stand for on `palm-v`. */
export const CONFIRM = Spotlet.PAGEUP;
export const CANCEL = Spotlet.PAGEDOWN;

export interface Screen {
  /** Draws the whole screen. */
  enter(): void;
  tick(): void;
  keyDown(key: number): void;
  penDown(x: number, y: number): void;
  penMove?(x: number, y: number): void;
  penUp?(x: number, y: number): void;
  /** A call has come in, or the game is ending. */
  interrupt?(): void;
}

export type Show = (screen: Screen) => void;
