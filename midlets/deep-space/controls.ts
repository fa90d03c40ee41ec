import type { Button } from './rules/game';
import type { Point } from './rules/geometry';
import type { Intent } from './rules/ship';

/** Flags that key and pointer events set and the loop reads, so key repeat does not matter. */
export class Controls {
  pointer: Point | null = null;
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

  /** A hidden canvas is not told of releases. */
  releaseAll(): void {
    this.#held.clear();
    this.pointer = null;
  }

  read(): Intent {
    const down = this.#pressed;
    for (const button of this.#held.values()) down.add(button);
    const dx = Number(down.has('right')) - Number(down.has('left'));
    const dy = Number(down.has('down')) - Number(down.has('up'));
    const intent = { dx, dy, fire: down.has('fire'), pointer: this.pointer };
    down.clear();
    return intent;
  }
}
