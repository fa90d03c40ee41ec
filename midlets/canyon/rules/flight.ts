import {
  AIRSPACE,
  ARCH_THICKNESS,
  type Dice,
  RING_RADIUS,
  SPIRE_RADIUS,
  type Thing,
  clamp,
  thingsOfCourse,
} from './course';

export const STEP_MS = 40;
const STEP = STEP_MS / 1000;

/** How far ahead things are laid out. */
export const SIGHT = 170;
/** In metres a second. The plane gains speed with distance. */
const FIRST_SPEED = 36;
const TOP_SPEED = 62;
const METRES_A_SPEED = 200;
const BOOST = 1.45;
export const STEERING_SPEED = 15;
/** The share of the way to a new speed that the plane makes up in a step. */
const AGILITY = 0.3;
const THROTTLE = 0.08;
/** Half the size of the part of the plane that a rock can hit. */
const PLANE = { side: 0.9, height: 0.3 };

export const PLANES = 3;
/** Fuel is counted in seconds. */
export const FULL_TANK = 12;
const RING_FUEL = 2.2;
const RING_POINTS = 100;
const TOP_STREAK = 5;
const IMMUNE_STEPS = 50;

/** `right` and `up` are from -1 to 1. */
export interface Stick {
  readonly right: number;
  readonly up: number;
  readonly boost: boolean;
}

export type FlightEvent = 'ring' | 'miss' | 'crash';

/** One flight down the canyon, until the fuel or the planes run out. */
export class Flight {
  distance = 0;
  offset = 0;
  height = 5;
  /** In metres a second: ahead, to the right and up. */
  speed = FIRST_SPEED;
  drift = 0;
  climb = 0;
  fuel = FULL_TANK;
  planes = PLANES;
  score = 0;
  /** Rings in a row. Each is worth that many times a ring's points. */
  streak = 0;
  /** Steps since the last ring, and steps for which rocks still do no harm after a crash. */
  sinceRing = Infinity;
  immunity = 0;
  /** What is still ahead, nearest first. The last is out of sight. */
  readonly ahead: Thing[] = [];
  private readonly course: Iterator<Thing, never>;

  constructor(
    dice: Dice,
    private readonly happened: (event: FlightEvent) => void,
  ) {
    this.course = thingsOfCourse(dice);
    this.layOut();
  }

  get isOver(): boolean {
    return this.planes === 0 || this.fuel === 0;
  }

  /** A flight that is over glides to a stop, and meets nothing more. */
  update({ right, up, boost }: Stick): void {
    const { isOver } = this;
    const cruising = Math.min(TOP_SPEED, FIRST_SPEED + this.distance / METRES_A_SPEED);
    this.speed += ((isOver ? 0 : cruising * (boost ? BOOST : 1)) - this.speed) * THROTTLE;
    this.drift += ((isOver ? 0 : right * STEERING_SPEED) - this.drift) * AGILITY;
    this.climb += ((isOver ? 0 : up * STEERING_SPEED * 0.7) - this.climb) * AGILITY;
    this.distance += this.speed * STEP;
    this.offset = clamp(this.offset + this.drift * STEP, -AIRSPACE.side, AIRSPACE.side);
    this.height = clamp(this.height + this.climb * STEP, AIRSPACE.floor, AIRSPACE.ceiling);
    this.immunity = Math.max(0, this.immunity - 1);
    this.sinceRing++;
    if (!isOver) this.fuel = Math.max(0, this.fuel - STEP);
    while (this.ahead[0].distance <= this.distance) {
      const thing = this.ahead.shift()!;
      if (!isOver) this.meet(thing, boost);
    }
    this.layOut();
  }

  private layOut(): void {
    while ((this.ahead.at(-1)?.distance ?? 0) < this.distance + SIGHT)
      this.ahead.push(this.course.next().value);
  }

  private meet(thing: Thing, boost: boolean): void {
    if (thing.kind !== 'ring') {
      if (this.immunity > 0 || !hits(thing, this.offset, this.height)) return;
      this.planes--;
      this.streak = 0;
      this.speed /= 3;
      this.immunity = IMMUNE_STEPS;
      this.happened('crash');
    } else if ((thing.offset - this.offset) ** 2 + (thing.height - this.height) ** 2 <= RING_RADIUS ** 2) {
      this.streak = Math.min(TOP_STREAK, this.streak + 1);
      this.score += RING_POINTS * this.streak * (boost ? 2 : 1);
      this.fuel = Math.min(FULL_TANK, this.fuel + RING_FUEL);
      this.sinceRing = 0;
      this.happened('ring');
    } else {
      this.streak = 0;
      this.happened('miss');
    }
  }
}

/** Whether a plane that passes a rock at this offset and height strikes it. `margin` widens the rock. */
export function hits(rock: Thing, offset: number, height: number, margin = 0): boolean {
  return rock.kind === 'spire'
    ? Math.abs(rock.offset - offset) < SPIRE_RADIUS + PLANE.side + margin
    : Math.abs(rock.height - height) < ARCH_THICKNESS / 2 + PLANE.height + margin;
}
