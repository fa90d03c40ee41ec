import { loop } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { ConnectionNotFoundException } from '#api/javax/microedition/io/exceptions';
import { Alarm } from '#api/ui/alarm';
import { type Blocking, type Phone, andThen, currentPhone, delay } from '#kernel';
import { ChannelData } from './channel-data';
import {
  type Buffering,
  type Channel,
  type ChannelInfo,
  type Data,
  type DataListener,
  SensorConnection,
  type SensorInfo,
} from './interfaces';
import { MAX_BUFFER_SIZE, type Sensor, Sensors, kindOf } from './sensors';
import { WatchedChannel } from './watched-channel';

/** Collects samples until there are as many as were asked for, or their period is over. */
class SampleBuffer {
  readonly #size: number;
  #samples: number[][] = [];
  #timestamps: number[] = [];

  constructor(
    private readonly sensor: Sensor,
    private readonly buffering: Buffering,
  ) {
    const [size, period = 0] = buffering;
    if ((size < 1 && period < 1) || size > MAX_BUFFER_SIZE)
      throw new IllegalArgumentException(`A buffer holds from 1 to ${MAX_BUFFER_SIZE} values`);
    const inPeriod = period < 1 ? Infinity : Math.ceil(period / kindOf(sensor).intervalMs);
    this.#size = Math.min(size < 1 ? MAX_BUFFER_SIZE : size | 0, inPeriod);
  }

  /** Returns whether the buffer is now full. */
  sample(): boolean {
    const phone = currentPhone();
    this.#timestamps.push(phone.date);
    return this.#samples.push(kindOf(this.sensor).measure(phone.service(Sensors).readings)) >= this.#size;
  }

  take(): Data[] {
    const [samples, timestamps] = [this.#samples, this.#timestamps];
    const [, , ...extras] = this.buffering;
    [this.#samples, this.#timestamps] = [[], []];
    return this.sensor.getChannelInfos().map(
      (info, index) =>
        new ChannelData(
          info,
          samples.map((each) => each[index]),
          timestamps,
          extras,
        ),
    );
  }
}

class OpenSensor implements SensorConnection {
  static readonly interfaces = ['javax/microedition/sensor/SensorConnection'];
  readonly #nextSample = new Alarm(currentPhone(), () => this.#sample());
  readonly #sensor: Sensor;
  readonly #channels: readonly Channel[];
  #listening: {
    listener: DataListener;
    buffer: SampleBuffer;
    unread: Data[] | null;
    isDataLost: boolean;
  } | null = null;
  #isClosed = false;

  constructor(sensor: Sensor) {
    this.#sensor = sensor;
    this.#channels = sensor
      .getChannelInfos()
      .map((_, index) => new WatchedChannel(this, kindOf(sensor), index));
  }

  getSensorInfo(): SensorInfo {
    return this.#sensor;
  }

  getState(): number {
    if (this.#isClosed) return SensorConnection.STATE_CLOSED;
    return this.#listening ? SensorConnection.STATE_LISTENING : SensorConnection.STATE_OPENED;
  }

  getChannel(channelInfo: ChannelInfo): Channel {
    const index = this.#sensor.getChannelInfos().indexOf(notNull(channelInfo));
    if (index < 0) throw new IllegalArgumentException('The sensor has no such channel');
    return this.#channels[index];
  }

  getData(...buffering: Buffering): Blocking<Data[]> {
    const buffer = new SampleBuffer(this.#sensor, buffering);
    const checkState = (): void => {
      if (this.#isClosed) throw new IOException('The connection is closed');
      if (this.#listening) throw new IllegalStateException('The sensor has a listener');
    };
    checkState();
    const collect = (): Blocking<boolean> =>
      delay(kindOf(this.#sensor).intervalMs).then(() => (checkState(), !buffer.sample()));
    return andThen(loop(collect), () => buffer.take());
  }

  setDataListener(listener: DataListener, ...buffering: Buffering): void {
    const listening = {
      listener: notNull(listener),
      buffer: new SampleBuffer(this.#sensor, buffering),
      unread: null,
      isDataLost: false,
    };
    this.removeDataListener();
    this.#listening = listening;
    this.#nextSample.set(kindOf(this.#sensor).intervalMs);
  }

  removeDataListener(): void {
    if (this.#isClosed) throw new IllegalStateException('The connection is closed');
    this.#listening = null;
    this.#nextSample.cancel();
  }

  getErrorCodes(): Int32Array {
    return new Int32Array(0);
  }

  getErrorText(errorCode: number): string {
    throw new IllegalArgumentException(`The sensor has no error ${errorCode}`);
  }

  close(): void {
    if (!this.#isClosed) this.removeDataListener();
    this.#isClosed = true;
  }

  /** A buffer that a slow listener has not yet been given is replaced by the next. */
  #sample(): void {
    const listening = this.#listening!;
    this.#nextSample.set(kindOf(this.#sensor).intervalMs);
    if (!listening.buffer.sample()) return;
    listening.isDataLost = listening.unread !== null;
    listening.unread = listening.buffer.take();
    if (listening.isDataLost) return;
    currentPhone()
      .service(Sensors)
      .listenerThread.post(() => {
        const { listener, unread, isDataLost } = listening;
        listening.unread = null;
        return this.#listening === listening && listener.dataReceived(this, unread!, isDataLost);
      });
  }
}

export function openSensor(phone: Phone, url: string): SensorConnection {
  const sensor = phone.service(Sensors).at(url).at(0);
  if (sensor === undefined) throw new ConnectionNotFoundException(`No sensor matches ${url}`);
  return new OpenSensor(sensor);
}

handedOut(OpenSensor);
