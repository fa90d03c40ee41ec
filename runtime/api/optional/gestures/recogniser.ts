import { Alarm } from '#api/ui/alarm';
import type { PointerWatcher } from '#api/ui/low-level-input';
import type { PointerKind } from '#api/ui/view';
import type { Phone } from '#kernel';
import { GestureEvent, type Point } from './GestureEvent';
import { GestureInteractiveZone as Zone } from './GestureInteractiveZone';
import type { GestureListener } from './GestureListener';

const { abs, max, min, round } = Math;

// Nokia's Javadoc gives none of these figures, so they are estimates.
const SLOP_PIXELS = 8;
const LONG_PRESS_MS = 600;
const LEAST_REPEAT_MS = 50;
const FLICK_PIXELS_A_SECOND = 300;
/** A finger that has rested for this long drops, however fast it moved before. */
const REST_MS = 100;

const STILL: Point = { x: 0, y: 0 };

function holds(zone: Zone, { x, y }: Point): boolean {
  const [across, down] = [x - zone.getX(), y - zone.getY()];
  return (
    zone.getWidth() === 0 || (across >= 0 && down >= 0 && across < zone.getWidth() && down < zone.getHeight())
  );
}

/** Turns one container's pointer events into gestures, for the zones in which the finger came down. */
export class Recogniser implements PointerWatcher {
  readonly zones = new Set<Zone>();
  listener: GestureListener | null = null;

  readonly #phone: Phone;
  readonly #container: object;
  readonly #held: Alarm;
  #state: 'pressed' | 'held' | 'dragging' = 'pressed';
  #start = STILL;
  #last = { ...STILL, time: 0 };
  #speed = STILL;

  constructor(phone: Phone, container: object) {
    this.#phone = phone;
    this.#container = container;
    this.#held = new Alarm(phone, () => this.#hold());
  }

  pointer(kind: PointerKind, x: number, y: number): void {
    if (kind === 'down') return this.#press({ x, y });
    const motion = { x: x - this.#last.x, y: y - this.#last.y };
    if (kind === 'drag') return this.#drag({ x, y }, motion);
    this.#held.cancel();
    const rested = this.#phone.now - this.#last.time > REST_MS;
    const isFlick = !rested && max(abs(this.#speed.x), abs(this.#speed.y)) >= FLICK_PIXELS_A_SECOND;
    if (this.#state === 'pressed') this.#tell(Zone.GESTURE_TAP);
    else if (this.#state === 'dragging' && isFlick) this.#tell(Zone.GESTURE_FLICK, this.#speed);
    else if (this.#state === 'dragging') this.#tell(Zone.GESTURE_DROP, motion);
    this.#tell(Zone.GESTURE_RECOGNITION_END);
  }

  #press(at: Point): void {
    this.#state = 'pressed';
    this.#start = at;
    this.#last = { ...at, time: this.#phone.now };
    this.#held.set(LONG_PRESS_MS);
    this.#tell(Zone.GESTURE_RECOGNITION_START);
  }

  #drag(at: Point, motion: Point): void {
    if (this.#state !== 'dragging' && max(abs(motion.x), abs(motion.y)) < SLOP_PIXELS) return;
    const time = this.#phone.now;
    const perSecond = 1000 / max(1, time - this.#last.time);
    this.#speed = { x: round(motion.x * perSecond), y: round(motion.y * perSecond) };
    this.#last = { ...at, time };
    this.#state = 'dragging';
    this.#held.cancel();
    this.#tell(Zone.GESTURE_DRAG, motion);
  }

  #hold(): void {
    this.#tell(this.#state === 'held' ? Zone.GESTURE_LONG_PRESS_REPEATED : Zone.GESTURE_LONG_PRESS);
    this.#state = 'held';
    const intervals = this.#wanting(Zone.GESTURE_LONG_PRESS_REPEATED).map((zone) =>
      zone.getLongPressTimeInterval(),
    );
    if (intervals.length > 0) this.#held.set(max(LEAST_REPEAT_MS, min(...intervals)));
  }

  #wanting(type: number): Zone[] {
    return [...this.zones].filter((zone) => (zone.getGestures() & type) !== 0 && holds(zone, this.#start));
  }

  #tell(type: number, motion = STILL): void {
    const event = new GestureEvent(type, this.#start, motion);
    for (const zone of this.#wanting(type))
      this.#phone.events.post(() => this.listener?.gestureAction(this.#container, zone, event));
  }
}
