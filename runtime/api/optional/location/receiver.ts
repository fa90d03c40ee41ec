import { requirePermission } from '#api/javax/microedition/io/permissions';
import { valuesOf, watchStep } from '#api/surroundings';
import { EventThread, type Phone, WaitSet, currentPhone } from '#kernel';
import { type Coordinates, placeOf } from './Coordinates';
import type { Position } from './descriptor';
import { geodesic } from './geodesy';
import type { ProximityListener } from './listeners';
import { DEFAULT_ACCURACY, type Location, locationAt } from './Location';

/** Until a step moves it, a handset stands at the observatory in Greenwich. */
const HOME: Position = { latitude: 51.4779, longitude: -0.0015, altitude: 46, speed: 0 };

export interface Proximity {
  readonly listener: ProximityListener;
  readonly coordinates: Coordinates;
  readonly radius: number;
}

export function requireLocationPermission(name: string): void {
  requirePermission(currentPhone(), `javax.microedition.location.${name}`);
}

/** The handset's satellite receiver. */
export class Receiver {
  /** Null while there is no signal. */
  position: Position | null;
  lastKnown: Location | null = null;
  readonly listenerThread: EventThread;
  /** Threads that wait for a signal. */
  readonly waiting = new WaitSet();
  /** Each is called when the signal comes or goes. */
  readonly signalWatchers = new Set<() => void>();
  readonly proximities = new Set<Proximity>();

  constructor(private readonly phone: Phone) {
    const latest = valuesOf(phone, 'position').at(-1) ?? HOME;
    this.position = latest === 'lost' ? null : latest;
    this.listenerThread = new EventThread(phone, 'location');
    watchStep(phone, 'position', (position) => this.#move(position === 'lost' ? null : position));
  }

  read(): Location {
    const location = locationAt(this.position, this.phone.date);
    if (this.position !== null) this.lastKnown = location;
    return location;
  }

  /** Tells a listener, once, if the handset may be within its radius. */
  checkProximity(proximity: Proximity): void {
    const { listener, coordinates, radius } = proximity;
    if (this.position === null) return;
    const { distance } = geodesic(this.position, placeOf(coordinates));
    if (distance > radius + (this.position.accuracy ?? DEFAULT_ACCURACY)) return;
    const location = this.read();
    this.proximities.delete(proximity);
    this.listenerThread.post(() => listener.proximityEvent(coordinates, location));
  }

  #move(position: Position | null): void {
    const hasSignal = position !== null;
    const isChange = hasSignal !== (this.position !== null);
    this.position = position;
    if (isChange) {
      this.waiting.wakeAll();
      for (const watcher of this.signalWatchers) watcher();
      for (const listener of new Set([...this.proximities].map((each) => each.listener)))
        this.listenerThread.post(() => listener.monitoringStateChanged(hasSignal));
    }
    for (const proximity of this.proximities) this.checkProximity(proximity);
  }
}
