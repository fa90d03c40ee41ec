import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { currentPhone } from '#kernel';
import type { SensorInfo, SensorListener } from './interfaces';
import { Sensor, Sensors } from './sensors';

const CONTEXT_TYPES = [null, 'ambient', 'device', 'user', 'vehicle'];

/** What each listener has asked about. */
class Registrations {
  readonly byListener = new WeakMap<SensorListener, Set<SensorInfo | string>>();
}

/** Finds the handset's sensors. They are always available. */
export class SensorManager {
  private constructor() {}

  static findSensors(url: string): SensorInfo[];
  /** Null matches all. */
  static findSensors(quantity: string | null, contextType: string | null): SensorInfo[];
  static findSensors(first: string | null, contextType?: string | null): SensorInfo[] {
    const sensors = currentPhone().service(Sensors);
    if (contextType === undefined) return sensors.at(notNull(first));
    if (!CONTEXT_TYPES.includes(contextType))
      throw new IllegalArgumentException(`No context type ${contextType}`);
    return sensors.find(first, contextType);
  }

  /** Takes a sensor, or a quantity. */
  static addSensorListener(listener: SensorListener, subject: SensorInfo | string): void {
    const sensors = currentPhone().service(Sensors);
    const { byListener } = currentPhone().service(Registrations);
    const subjects = byListener.get(notNull(listener)) ?? new Set();
    if (typeof notNull(subject) !== 'string' && !(subject instanceof Sensor))
      throw new IllegalArgumentException('No such sensor');
    if (subjects.has(subject)) return;
    byListener.set(listener, subjects.add(subject));
    for (const sensor of typeof subject === 'string' ? sensors.find(subject) : [subject])
      sensors.listenerThread.post(() => byListener.has(listener) && listener.sensorAvailable(sensor));
  }

  static removeSensorListener(listener: SensorListener): void {
    currentPhone().service(Registrations).byListener.delete(notNull(listener));
  }
}
