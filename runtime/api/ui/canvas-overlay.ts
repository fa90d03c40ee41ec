import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { KeyName } from '#kernel';
import type { KeyPhase, PointerKind } from './view';

/** Something that the system draws over a Canvas, such as a viewfinder or a text editor. */
export interface CanvasOverlay {
  /** `g` has the Canvas's coordinates, and is clipped to what has just been painted. */
  draw(g: Graphics): void;
  /** While it is true, the overlay gets typed text and the keys, but for the soft keys. */
  readonly hasFocus?: boolean;
  key?(phase: KeyPhase, key: KeyName): void;
  type?(text: string): void;
  /** Returns whether it takes the event from the Canvas. */
  pointer?(kind: PointerKind, x: number, y: number): boolean;
}
