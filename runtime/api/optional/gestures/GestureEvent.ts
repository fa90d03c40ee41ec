import { IllegalStateException } from '#api/java/lang/exceptions';
import { TRANSCENDENTAL } from '#api/java/lang/Math';
import { GestureInteractiveZone as Zone } from './GestureInteractiveZone';

const { round, sqrt } = Math;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** One gesture. To ask for what its type does not have is an IllegalStateException. */
export class GestureEvent {
  static readonly interfaces = ['com/nokia/mid/ui/gestures/GestureEvent'];

  readonly #type: number;
  readonly #start: Point;
  /** Pixels for a drag or a drop, and pixels a second for a flick. */
  readonly #motion: Point;

  constructor(type: number, start: Point, motion: Point) {
    this.#type = type;
    this.#start = start;
    this.#motion = motion;
  }

  getType(): number {
    return this.#type;
  }

  getStartX(): number {
    return this.#start.x;
  }

  getStartY(): number {
    return this.#start.y;
  }

  getDragDistanceX(): number {
    return this.#motionOf(Zone.GESTURE_DRAG | Zone.GESTURE_DROP).x;
  }

  getDragDistanceY(): number {
    return this.#motionOf(Zone.GESTURE_DRAG | Zone.GESTURE_DROP).y;
  }

  /** Radians, clockwise from the right. */
  getFlickDirection(): number {
    return TRANSCENDENTAL.atan2(this.getFlickSpeedY(), this.getFlickSpeedX());
  }

  getFlickSpeed(): number {
    const { x, y } = this.#motionOf(Zone.GESTURE_FLICK);
    return round(sqrt(x * x + y * y));
  }

  getFlickSpeedX(): number {
    return this.#motionOf(Zone.GESTURE_FLICK).x;
  }

  getFlickSpeedY(): number {
    return this.#motionOf(Zone.GESTURE_FLICK).y;
  }

  #motionOf(types: number): Point {
    if ((this.#type & types) === 0) throw new IllegalStateException('This gesture has no such figure');
    return this.#motion;
  }
}
