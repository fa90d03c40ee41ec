import type { Button } from './rules/game';
import type { Point } from './rules/geometry';
import type { Intent } from './rules/ship';
import { seconds } from './rules/time';

/** A touch that is over sooner than this is a tap, which steers and does not fire. */
const TAP_TIME = seconds(0.2);

/** Flags that key and pointer events set and the loop reads, so key repeat does not matter. */
export class Controls {
  /** The ship flies on to this place after the pointer is lifted. */
  #destination: Point | null = null;
  /** The frames for which the pointer has been down, or null while it is up. */
  #touchTime: number | null = null;
  /** By key code, since two keys can mean the same button. */
  readonly #held = new Map<number, Button>();
  /** A press that is over before the next frame still counts once. */
  readonly #pressed = new Set<Button>();

  keyDown(keyCode: number, button: Button): void {
    this.#held.set(keyCode, button);
    this.#pressed.add(button);
  }

  keyUp(keyCode: number): void {
    this.#held.delete(keyCode);
  }

  pointerDown(place: Point): void {
    this.#destination = place;
    this.#touchTime = 0;
  }

  pointerMove(place: Point): void {
    if (this.#touchTime !== null) this.#destination = place;
  }

  pointerUp(): void {
    this.#touchTime = null;
  }

  /** A hidden canvas is not told of releases. */
  releaseAll(): void {
    this.#held.clear();
    this.#touchTime = null;
    this.forgetDestination();
  }

  forgetDestination(): void {
    this.#destination = null;
  }

  read(): Intent {
    const down = this.#pressed;
    for (const button of this.#held.values()) down.add(button);
    const dx = Number(down.has('right')) - Number(down.has('left'));
    const dy = Number(down.has('down')) - Number(down.has('up'));
    if (dx !== 0 || dy !== 0) this.forgetDestination();
    const isHeld = this.#touchTime !== null && ++this.#touchTime > TAP_TIME;
    const intent = { dx, dy, fire: isHeld || down.has('fire'), pointer: this.#destination };
    down.clear();
    return intent;
  }
}
