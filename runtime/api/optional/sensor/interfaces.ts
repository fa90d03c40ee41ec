import type { Connection } from '#api/javax/microedition/io/interfaces';
import type { Blocking } from '#kernel';
import type { MeasurementRange } from './MeasurementRange';
import type { Unit } from './Unit';

/** Describes a sensor. Open its URL with `Connector.open`. */
export interface SensorInfo {
  getChannelInfos(): ChannelInfo[];
  getConnectionType(): number;
  getContextType(): string;
  getDescription(): string;
  getMaxBufferSize(): number;
  getModel(): string;
  getProperty(name: string): unknown;
  getPropertyNames(): string[];
  getQuantity(): string;
  getUrl(): `sensor:${string}`;
  isAvailable(): boolean;
  isAvailabilityPushSupported(): boolean;
  isConditionPushSupported(): boolean;
}

export const SensorInfo = Object.freeze({
  CONN_EMBEDDED: 1,
  CONN_REMOTE: 2,
  CONN_SHORT_RANGE_WIRELESS: 4,
  CONN_WIRED: 8,
  CONTEXT_TYPE_AMBIENT: 'ambient',
  CONTEXT_TYPE_VEHICLE: 'vehicle',
  CONTEXT_TYPE_DEVICE: 'device',
  CONTEXT_TYPE_USER: 'user',
  PROP_IS_CONTROLLABLE: 'controllable',
  PROP_IS_REPORTING_ERRORS: 'errorsReported',
  PROP_LATITUDE: 'latitude',
  PROP_LOCATION: 'location',
  PROP_LONGITUDE: 'longitude',
  PROP_MAX_RATE: 'maxSamplingRate',
  PROP_PERMISSION: 'permission',
  PROP_VENDOR: 'vendor',
  PROP_VERSION: 'version',
});

/** Describes one of the values that a sensor measures, such as an axis. */
export interface ChannelInfo {
  getAccuracy(): number;
  getDataType(): number;
  getMeasurementRanges(): MeasurementRange[];
  getName(): string;
  getScale(): number;
  getUnit(): Unit;
}

export const ChannelInfo = Object.freeze({ TYPE_DOUBLE: 1, TYPE_INT: 2, TYPE_OBJECT: 4 });

/** Successive values of one channel. */
export interface Data {
  getChannelInfo(): ChannelInfo;
  getDoubleValues(): Float64Array;
  getIntValues(): Int32Array;
  getObjectValues(): unknown[];
  getTimestamp(index: number): number;
  getUncertainty(index: number): number;
  isValid(index: number): boolean;
}

/** When a buffer is handed over, and what it holds beside the values. A size or a period below 1 sets no limit. */
export type Buffering = [
  bufferSize: number,
  bufferingPeriod?: number,
  timestamps?: boolean,
  uncertainty?: boolean,
  validity?: boolean,
];

export interface SensorConnection extends Connection {
  getChannel(channelInfo: ChannelInfo): Channel;
  /** Waits for a buffer of values, and gives one Data for each channel. */
  getData(...buffering: Buffering): Blocking<Data[]>;
  getErrorCodes(): Int32Array;
  getErrorText(errorCode: number): string;
  getSensorInfo(): SensorInfo;
  getState(): number;
  removeDataListener(): void;
  setDataListener(listener: DataListener, ...buffering: Buffering): void;
}

export const SensorConnection = Object.freeze({ STATE_OPENED: 1, STATE_LISTENING: 2, STATE_CLOSED: 4 });

/** Watches one channel of an open sensor. A condition is removed when it has been met. */
export interface Channel {
  addCondition(listener: ConditionListener, condition: Condition): void;
  getChannelInfo(): ChannelInfo;
  getChannelUrl(): string;
  getConditions(listener: ConditionListener): Condition[];
  removeAllConditions(): void;
  removeCondition(listener: ConditionListener, condition: Condition): void;
  removeConditionListener(listener: ConditionListener): void;
}

export interface Condition {
  isMet(value: unknown): Blocking<boolean>;
}

export const Condition = Object.freeze({
  OP_EQUALS: 'eq',
  OP_GREATER_THAN: 'gt',
  OP_GREATER_THAN_OR_EQUALS: 'ge',
  OP_LESS_THAN: 'lt',
  OP_LESS_THAN_OR_EQUALS: 'le',
});

export interface ConditionListener {
  conditionMet(sensor: SensorConnection, data: Data, condition: Condition): Blocking<void>;
}

export interface DataListener {
  /** `isDataLost` says that a buffer was dropped because the listener was still busy. */
  dataReceived(sensor: SensorConnection, data: Data[], isDataLost: boolean): Blocking<void>;
}

/** The sensors here report no errors. */
export interface DataAndErrorListener extends DataListener {
  errorReceived(sensor: SensorConnection, errorCode: number, timestamp: number): Blocking<void>;
}

export interface SensorListener {
  sensorAvailable(info: SensorInfo): Blocking<void>;
  sensorUnavailable(info: SensorInfo): Blocking<void>;
}
