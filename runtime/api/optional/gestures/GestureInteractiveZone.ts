import { IllegalArgumentException } from '#api/java/lang/exceptions';

/** All but the pinch, which takes two fingers, and the double tap. */
const SUPPORTED = 0xc03f;
const DEFAULT_INTERVAL_MS = 1000;

/** A rectangle of a Canvas or a CustomItem, or all of it, and the gestures that are wanted there. */
export class GestureInteractiveZone {
  static readonly GESTURE_TAP = 0x1;
  static readonly GESTURE_LONG_PRESS = 0x2;
  static readonly GESTURE_DRAG = 0x4;
  static readonly GESTURE_DROP = 0x8;
  static readonly GESTURE_FLICK = 0x10;
  static readonly GESTURE_LONG_PRESS_REPEATED = 0x20;
  static readonly GESTURE_PINCH = 0x40;
  static readonly GESTURE_DOUBLE_TAP = 0x80;
  static readonly GESTURE_RECOGNITION_START = 0x4000;
  static readonly GESTURE_RECOGNITION_END = 0x8000;
  static readonly GESTURE_ALL = 0xc0ff;

  #gestures: number;
  #interval: number;
  #box = { x: 0, y: 0, width: 0, height: 0 };

  constructor(gestures: number, timeInterval = DEFAULT_INTERVAL_MS) {
    if ((gestures & GestureInteractiveZone.GESTURE_ALL) === 0)
      throw new IllegalArgumentException(`${gestures} names no gesture`);
    this.#gestures = gestures & SUPPORTED;
    this.#interval = checkInterval(timeInterval);
  }

  static isSupported(gesture: number): boolean {
    return gesture !== 0 && (gesture & ~SUPPORTED) === 0;
  }

  getGestures(): number {
    return this.#gestures;
  }

  setGestures(gestures: number): void {
    this.#gestures = gestures & SUPPORTED;
  }

  getLongPressTimeInterval(): number {
    return this.#interval;
  }

  setLongPressTimeInterval(timeInterval: number): void {
    this.#interval = checkInterval(timeInterval);
  }

  setRectangle(x: number, y: number, width: number, height: number): void {
    if (width <= 0 || height <= 0) throw new IllegalArgumentException(`A zone cannot be ${width}x${height}`);
    this.#box = { x, y, width, height };
  }

  getX(): number {
    return this.#box.x;
  }

  getY(): number {
    return this.#box.y;
  }

  getWidth(): number {
    return this.#box.width;
  }

  getHeight(): number {
    return this.#box.height;
  }
}

function checkInterval(ms: number): number {
  if (ms < 0) throw new IllegalArgumentException(`An interval of ${ms} is negative`);
  return ms;
}
