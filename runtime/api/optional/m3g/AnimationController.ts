import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { inRange } from './checks';
import { ObjectData } from './scene/object-data';

export class ControllerData extends ObjectData {
  declare owner: AnimationController;
  start = 0;
  end = 0;
  weight = 1;
  speed = 1;
  referenceWorldTime = 0;
  referencePosition = 0;

  isActive(time: number): boolean {
    return this.weight !== 0 && (this.start === this.end || (time >= this.start && time < this.end));
  }

  /** The world time until it next becomes active or inactive. */
  timeToSwitch(time: number): number {
    if (this.weight === 0 || this.start === this.end || time >= this.end) return Infinity;
    return (time < this.start ? this.start : this.end) - time;
  }

  positionAt(time: number): number {
    // The difference wraps as an int does, since midlets pass the low half of the clock.
    return this.referencePosition + this.speed * ((time - this.referenceWorldTime) | 0);
  }
}

/** Controls the position, speed and weight of the tracks that make up one animation. */
export class AnimationController extends Object3D {
  declare readonly [DATA]: ControllerData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new ControllerData());
  }

  /** It is active from `start` until just before `end`, or always if they are equal. */
  setActiveInterval(start: number, end: number): void {
    if (start > end)
      throw new IllegalArgumentException(`The interval starts at ${start}, after its end at ${end}`);
    dataOf(this).start = start | 0;
    dataOf(this).end = end | 0;
  }

  getActiveIntervalStart(): number {
    return dataOf(this).start;
  }

  getActiveIntervalEnd(): number {
    return dataOf(this).end;
  }

  /** Changes the speed, and keeps the position at `worldTime` as it is. */
  setSpeed(speed: number, worldTime: number): void {
    const data = dataOf(this);
    data.referencePosition = data.positionAt(worldTime | 0);
    data.referenceWorldTime = worldTime | 0;
    data.speed = +speed;
  }

  getSpeed(): number {
    return dataOf(this).speed;
  }

  setPosition(sequenceTime: number, worldTime: number): void {
    dataOf(this).referencePosition = +sequenceTime;
    dataOf(this).referenceWorldTime = worldTime | 0;
  }

  getPosition(worldTime: number): number {
    return Math.fround(dataOf(this).positionAt(worldTime | 0));
  }

  getRefWorldTime(): number {
    return dataOf(this).referenceWorldTime;
  }

  /** A weight of 0 makes it inactive. */
  setWeight(weight: number): void {
    dataOf(this).weight = inRange(weight, 0, Infinity, 'The weight');
  }

  getWeight(): number {
    return dataOf(this).weight;
  }
}
