import { notNull } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { TRANSCENDENTAL } from '#api/java/lang/Math';
import { within } from '#api/javax/microedition/media/arguments';
import { Alarm } from '#api/ui/alarm';
import { clamp } from '#api/ui/box';
import { type Blocking, currentPhone } from '#kernel';

const { abs, max, min, round, sign, sqrt } = Math;

const FRAMES_A_SECOND = 30;
const PIXELS_A_SECOND = 2000;
const MAX_COORDINATE = 65535;
/** By friction, in pixels a second squared. The Javadoc gives no figures, so these are estimates. */
const DECELERATIONS = [800, 1600, 3200];

export interface FrameAnimatorListener {
  animate(
    animator: FrameAnimator,
    x: number,
    y: number,
    delta: number,
    deltaX: number,
    deltaY: number,
    lastFrame: boolean,
  ): Blocking<void>;
}

/** A straight movement that slows down evenly. A drag is over in one frame. */
interface Movement {
  readonly from: readonly [number, number];
  readonly along: readonly [number, number];
  readonly seconds: number;
  readonly startedAt: number;
}

class RegisteredAnimators {
  count = 0;
}

const coordinate = (value: number): number => within(value, -MAX_COORDINATE, MAX_COORDINATE, 'coordinate');
const share = (percent: number): number => (percent > 0 ? min(200, percent) / 100 : 1);

/** Moves a point frame by frame, for scrolling that follows a finger and then runs on. */
export class FrameAnimator {
  static readonly FRAME_ANIMATOR_MAX_CONCURRENT = 5;
  static readonly FRAME_ANIMATOR_VERTICAL = 0;
  static readonly FRAME_ANIMATOR_HORIZONTAL = 1;
  static readonly FRAME_ANIMATOR_FREE_ANGLE = 2;
  static readonly FRAME_ANIMATOR_FRICTION_LOW = 0;
  static readonly FRAME_ANIMATOR_FRICTION_MEDIUM = 1;
  static readonly FRAME_ANIMATOR_FRICTION_HIGH = 2;

  readonly #phone = currentPhone();
  readonly #nextFrame = new Alarm(this.#phone, () => this.#phone.events.post(() => this.#animate()));
  #listener: FrameAnimatorListener | null = null;
  #position: readonly [number, number] = [0, 0];
  #movement: Movement | null = null;
  #frameMs = 0;
  #maxSpeed = 0;

  static getNumRegisteredFrameAnimators(): number {
    return currentPhone().service(RegisteredAnimators).count;
  }

  /** `maxFps` and `maxPps` are percentages of the handset's rates, where 0 is 100. Returns false if too many are registered. */
  register(x: number, y: number, maxFps: number, maxPps: number, listener: FrameAnimatorListener): boolean {
    if (this.#listener !== null) throw new IllegalStateException('The animator is registered');
    notNull(listener);
    this.#position = [coordinate(x), coordinate(y)];
    const registered = this.#phone.service(RegisteredAnimators);
    if (registered.count >= FrameAnimator.FRAME_ANIMATOR_MAX_CONCURRENT) return false;
    registered.count++;
    this.#listener = listener;
    this.#frameMs = 1000 / (FRAMES_A_SECOND * share(maxFps));
    this.#maxSpeed = PIXELS_A_SECOND * share(maxPps);
    return true;
  }

  unregister(): void {
    this.#begin(null);
    this.#listener = null;
    this.#phone.service(RegisteredAnimators).count--;
  }

  isRegistered(): boolean {
    return this.#listener !== null;
  }

  drag(x: number, y: number): void {
    this.#begin([coordinate(x) - this.#position[0], coordinate(y) - this.#position[1]], 0);
  }

  /** `speed` is in pixels a second. `angle` is in radians clockwise from the right, and counts only for a free angle. */
  kineticScroll(speed: number, direction: number, friction: number, angle: number): void {
    this.#scroll(speed, direction, friction, angle, MAX_COORDINATE, MAX_COORDINATE);
  }

  /** Goes no more than `limitUp` pixels up or left, and `limitDown` down or right. */
  limitedKineticScroll(
    speed: number,
    direction: number,
    friction: number,
    angle: number,
    limitUp: number,
    limitDown: number,
  ): void {
    this.#scroll(speed, direction, friction, angle, abs(limitUp), abs(limitDown));
  }

  stop(): void {
    this.#begin(null);
  }

  #scroll(
    speed: number,
    direction: number,
    friction: number,
    angle: number,
    back: number,
    forth: number,
  ): void {
    const { cos, sin } = TRANSCENDENTAL;
    const start = min(this.#maxSpeed, abs(speed | 0));
    const seconds = start / DECELERATIONS[clamp(friction | 0, 0, DECELERATIONS.length - 1)];
    const distance = (sign(speed) * start * seconds) / 2;
    const heading = [
      [0, 1],
      [1, 0],
    ][direction] ?? [cos(angle) || 0, sin(angle) || 0];
    this.#begin(
      [clamp(distance * heading[0], -back, forth), clamp(distance * heading[1], -back, forth)],
      seconds,
    );
  }

  #begin(along: Movement['along'] | null, seconds = 0): void {
    if (this.#listener === null) throw new IllegalStateException('The animator is not registered');
    const wasMoving = this.#movement !== null;
    this.#movement = along && { from: this.#position, along, seconds, startedAt: this.#phone.now };
    if (along === null) this.#nextFrame.cancel();
    else if (!wasMoving) this.#nextFrame.set(this.#frameMs);
  }

  #animate(): Blocking<void> {
    if (this.#movement === null) return;
    const { from, along, seconds, startedAt } = this.#movement;
    const left = seconds === 0 ? 0 : max(0, 1 - (this.#phone.now - startedAt) / (1000 * seconds));
    const [x, y] = [0, 1].map((axis) => round(from[axis] + along[axis] * (1 - left * left)));
    const [deltaX, deltaY] = [x - this.#position[0], y - this.#position[1]];
    this.#position = [x, y];
    if (left === 0) this.#movement = null;
    else this.#nextFrame.set(this.#frameMs);
    const [delta, across, down] = [round(sqrt(deltaX * deltaX + deltaY * deltaY)), deltaX, deltaY].map(
      (value) => clamp(value, -32768, 32767),
    );
    return this.#listener?.animate(this, x, y, delta, across, down, left === 0);
  }
}
