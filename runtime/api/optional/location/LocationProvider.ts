import { handedOut } from '#api/handed-out';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, InterruptedException } from '#api/java/lang/exceptions';
import { Alarm } from '#api/ui/alarm';
import { type Blocking, currentPhone } from '#kernel';
import type { Coordinates } from './Coordinates';
import type { Criteria } from './Criteria';
import { LocationException } from './exceptions';
import type { LocationListener, ProximityListener } from './listeners';
import type { Location } from './Location';
import { Receiver, requireLocationPermission } from './receiver';

/** How long a fix takes. An estimate. */
const FIX_MS = 200;
const DEFAULT_TIMEOUT_SECONDS = 60;
const DEFAULT_INTERVAL_SECONDS = 1;
const MAX_PROXIMITIES = 1000;

const receiver = (): Receiver => currentPhone().service(Receiver);

/** A source of the handset's position. */
export abstract class LocationProvider {
  static readonly AVAILABLE = 1;
  static readonly TEMPORARILY_UNAVAILABLE = 2;
  static readonly OUT_OF_SERVICE = 3;

  /** The one receiver serves whatever the criteria are. */
  static getInstance(_criteria: Criteria | null): LocationProvider {
    return new SatelliteProvider();
  }

  /** Null until a provider has given a location. */
  static getLastKnownLocation(): Location | null {
    requireLocationPermission('Location');
    return receiver().lastKnown;
  }

  /** `proximityRadius` is in metres. */
  static addProximityListener(
    listener: ProximityListener,
    coordinates: Coordinates,
    proximityRadius: number,
  ): void {
    const proximity = {
      listener: notNull(listener),
      coordinates: notNull(coordinates),
      radius: proximityRadius,
    };
    if (!(proximityRadius > 0)) throw new IllegalArgumentException(`A radius cannot be ${proximityRadius}`);
    requireLocationPermission('ProximityListener');
    const { proximities, position, listenerThread } = receiver();
    if (proximities.size >= MAX_PROXIMITIES)
      throw new LocationException(`At most ${MAX_PROXIMITIES} places can be watched`);
    proximities.add(proximity);
    if (position === null) listenerThread.post(() => listener.monitoringStateChanged(false));
    receiver().checkProximity(proximity);
  }

  static removeProximityListener(listener: ProximityListener | null): void {
    const { proximities } = receiver();
    for (const each of proximities) if (each.listener === listener) proximities.delete(each);
  }

  abstract getState(): number;
  /** Waits for a fix. `timeout` is in seconds, or -1 for a minute. */
  abstract getLocation(timeout: number): Blocking<Location>;
  /** Times are in seconds. An interval of -1 is one second, and one of 0 asks for changes of state alone. */
  abstract setLocationListener(
    listener: LocationListener | null,
    interval: number,
    timeout: number,
    maxAge: number,
  ): void;
  /** Interrupts the threads that wait in `getLocation`. */
  abstract reset(): void;
}

class SatelliteProvider extends LocationProvider {
  readonly #phone = currentPhone();
  readonly #receiver = receiver();
  readonly #nextUpdate = new Alarm(this.#phone, () => this.#update());
  #listener: LocationListener | null = null;
  #intervalMs = 0;
  #isUpdateQueued = false;
  #resets = 0;

  getState(): number {
    return this.#receiver.position ? LocationProvider.AVAILABLE : LocationProvider.TEMPORARILY_UNAVAILABLE;
  }

  getLocation(timeout: number): Blocking<Location> {
    const seconds = timeout === -1 ? DEFAULT_TIMEOUT_SECONDS : timeout | 0;
    if (seconds <= 0) throw new IllegalArgumentException(`A timeout cannot be ${timeout}`);
    requireLocationPermission('Location');
    const [resets, deadline] = [this.#resets, this.#phone.now + seconds * 1000];
    const awaitFix = (): Blocking<Location> =>
      this.#receiver.waiting
        .wait(this.#receiver.position ? FIX_MS : deadline - this.#phone.now, true)
        .then((why) => {
          if (why === 'interrupted' || resets !== this.#resets) throw new InterruptedException();
          if (why === 'woken') return awaitFix();
          if (this.#receiver.position === null) throw new LocationException('There is no satellite signal');
          return this.#receiver.read();
        });
    return awaitFix();
  }

  setLocationListener(
    listener: LocationListener | null,
    interval: number,
    timeout: number,
    maxAge: number,
  ): void {
    const fits = (time: number): boolean => time === -1 || (time >= 1 && time <= interval);
    if (listener !== null) {
      if (interval < -1 || (interval > 0 && !(fits(timeout) && fits(maxAge))))
        throw new IllegalArgumentException('The timeout and the age must be -1, or from 1 to the interval');
      requireLocationPermission('Location');
    }
    this.#listener = listener;
    this.#intervalMs = 1000 * (interval === -1 ? DEFAULT_INTERVAL_SECONDS : interval | 0);
    this.#receiver.signalWatchers[listener === null ? 'delete' : 'add'](this.#tellState);
    if (listener !== null && this.#intervalMs > 0) this.#nextUpdate.set(FIX_MS);
    else this.#nextUpdate.cancel();
  }

  reset(): void {
    this.#resets++;
    this.#receiver.waiting.wakeAll();
  }

  readonly #tellState = (): void => {
    const state = this.getState();
    this.#receiver.listenerThread.post(() => this.#listener?.providerStateChanged(this, state));
  };

  /** Updates do not pile up behind a slow listener. */
  #update(): void {
    this.#nextUpdate.set(this.#intervalMs);
    if (this.#isUpdateQueued) return;
    this.#isUpdateQueued = true;
    this.#receiver.listenerThread.post(() => {
      this.#isUpdateQueued = false;
      return this.#listener?.locationUpdated(this, this.#receiver.read());
    });
  }
}

handedOut(SatelliteProvider);
