import { handedOut } from '#api/handed-out';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Float } from '#api/java/lang/Float';
import { valuesOf, watchStep } from '#api/surroundings';
import { EventThread, type Phone } from '#kernel';
import type { Readings } from './descriptor';
import { ChannelInfo, SensorInfo } from './interfaces';
import { MeasurementRange } from './MeasurementRange';
import { Unit } from './Unit';

export const MAX_BUFFER_SIZE = 256;
const MODEL = 'Softkey';
const AT_REST: Readings = {
  acceleration: { x: 0, y: 0, z: 9.81 },
  battery: 100,
  charging: false,
  signal: 100,
  light: 400,
};

export interface SensorKind {
  readonly quantity: string;
  readonly context: string;
  readonly channels: readonly string[];
  readonly unit: string;
  /** A resolution of 1 makes the values integers. */
  readonly range: readonly [smallest: number, largest: number, resolution: number];
  readonly intervalMs: number;
  readonly measure: (readings: Readings) => number[];
}

const PERCENTAGE = { context: 'device', unit: '%', range: [0, 100, 1], intervalMs: 100 } as const;
const KINDS: readonly SensorKind[] = [
  {
    quantity: 'acceleration',
    context: 'user',
    channels: ['axis_x', 'axis_y', 'axis_z'],
    unit: 'm/s^2',
    range: [-80, 80, 0.01],
    intervalMs: 20,
    measure: ({ acceleration: { x, y, z } }) => [x, y, z],
  },
  {
    ...PERCENTAGE,
    quantity: 'battery_charge',
    channels: ['battery_level'],
    measure: ({ battery }) => [battery],
  },
  {
    ...PERCENTAGE,
    quantity: 'charger_state',
    channels: ['charger_state'],
    unit: 'boolean',
    range: [0, 1, 1],
    measure: ({ charging }) => [Number(charging)],
  },
  {
    ...PERCENTAGE,
    quantity: 'network_field_intensity',
    channels: ['network_field_intensity'],
    measure: ({ signal }) => [signal],
  },
  {
    quantity: 'illuminance',
    context: 'ambient',
    channels: ['illuminance'],
    unit: 'lx',
    range: [0, 100_000, 1],
    intervalMs: 100,
    measure: ({ light }) => [light],
  },
];

class ChannelDescription implements ChannelInfo {
  static readonly interfaces = ['javax/microedition/sensor/ChannelInfo'];
  readonly #kind: SensorKind;
  readonly #name: string;

  constructor(kind: SensorKind, name: string) {
    this.#kind = kind;
    this.#name = name;
  }

  getAccuracy(): number {
    return 0;
  }

  getDataType(): number {
    return this.#kind.range[2] === 1 ? ChannelInfo.TYPE_INT : ChannelInfo.TYPE_DOUBLE;
  }

  getMeasurementRanges(): MeasurementRange[] {
    return [new MeasurementRange(...this.#kind.range)];
  }

  getName(): string {
    return this.#name;
  }

  getScale(): number {
    return 0;
  }

  getUnit(): Unit {
    return Unit.getUnit(this.#kind.unit);
  }
}

export let kindOf: (sensor: Sensor) => SensorKind;

export class Sensor implements SensorInfo {
  static readonly interfaces = ['javax/microedition/sensor/SensorInfo'];
  readonly #kind: SensorKind;
  readonly #channels: readonly ChannelInfo[];

  static {
    kindOf = (sensor) => sensor.#kind;
  }

  constructor(kind: SensorKind) {
    this.#kind = kind;
    this.#channels = kind.channels.map((name) => new ChannelDescription(kind, name));
  }

  getChannelInfos(): ChannelInfo[] {
    return [...this.#channels];
  }

  getConnectionType(): number {
    return SensorInfo.CONN_EMBEDDED;
  }

  getContextType(): string {
    return this.#kind.context;
  }

  getDescription(): string {
    return `A sensor of ${this.#kind.quantity}, with the channels ${this.#kind.channels.join(', ')}`;
  }

  getMaxBufferSize(): number {
    return MAX_BUFFER_SIZE;
  }

  getModel(): string {
    return MODEL;
  }

  getPropertyNames(): string[] {
    return [SensorInfo.PROP_MAX_RATE, SensorInfo.PROP_VENDOR];
  }

  getProperty(name: string): unknown {
    if (!this.getPropertyNames().includes(notNull(name)))
      throw new IllegalArgumentException(`No property ${name}`);
    return name === SensorInfo.PROP_VENDOR ? MODEL : new Float(1000 / this.#kind.intervalMs);
  }

  getQuantity(): string {
    return this.#kind.quantity;
  }

  getUrl(): `sensor:${string}` {
    return `sensor:${this.#kind.quantity};contextType=${this.#kind.context};model=${MODEL}`;
  }

  isAvailable(): boolean {
    return true;
  }

  isAvailabilityPushSupported(): boolean {
    return false;
  }

  isConditionPushSupported(): boolean {
    return false;
  }
}

/** A handset's sensors, and what they measure now. */
export class Sensors {
  readonly all = KINDS.map((kind) => new Sensor(kind));
  readonly listenerThread: EventThread;
  readings = AT_REST;

  constructor(phone: Phone) {
    const change = (changes: Partial<Readings>): void => {
      const given = Object.entries(changes).filter(([, value]) => value !== undefined);
      this.readings = { ...this.readings, ...Object.fromEntries(given) };
    };
    this.listenerThread = new EventThread(phone, 'sensor');
    valuesOf(phone, 'sensor').forEach(change);
    watchStep(phone, 'sensor', change);
  }

  /** Those that match every part of a URL. */
  at(url: string): Sensor[] {
    const parts =
      /^sensor:([\w.]+)(?:;contextType=(ambient|device|user|vehicle))?(?:;model=([\w.-]*))?(?:;location=([\w.-]*))?(?:\?.*)?$/.exec(
        url,
      );
    if (parts === null) throw new IllegalArgumentException(`${url} is not the URL of a sensor`);
    const [, quantity, context, model = MODEL, location] = parts;
    return model === MODEL && location === undefined ? this.find(quantity, context) : [];
  }

  find(quantity: string | null, context: string | null = null): Sensor[] {
    return this.all.filter((sensor) => {
      const kind = kindOf(sensor);
      return (quantity ?? kind.quantity) === kind.quantity && (context ?? kind.context) === kind.context;
    });
  }
}

handedOut(ChannelDescription, Sensor);
