import { inTurn } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { doubleToString } from '#api/java/lang/float-text';
import { claimMemory } from '#api/java/lang/memory';
import { Alarm } from '#api/ui/alarm';
import { type Blocking, andThen, currentPhone } from '#kernel';
import { ChannelData } from './channel-data';
import { LimitCondition, ObjectCondition, RangeCondition } from './conditions';
import {
  type Channel,
  type ChannelInfo,
  type Condition,
  type ConditionListener,
  SensorConnection,
} from './interfaces';
import { type SensorKind, Sensors } from './sensors';

interface Watch {
  readonly listener: ConditionListener;
  readonly condition: Condition;
}

/** A condition as a channel's URL writes it. A midlet's own kind has no such form. */
function queryOf(condition: Condition): string[] {
  if (condition instanceof LimitCondition)
    return [`limit=${doubleToString(condition.getLimit())}&op=${condition.getOperator()}`];
  if (!(condition instanceof RangeCondition)) return [];
  const [lower, upper] = [condition.getLowerLimit(), condition.getUpperLimit()].map(doubleToString);
  return [
    `lowerLimit=${lower}&lowerOp=${condition.getLowerOp()}&upperLimit=${upper}&upperOp=${condition.getUpperOp()}`,
  ];
}

/** One channel of an open sensor. It samples for as long as it has conditions. */
export class WatchedChannel implements Channel {
  static readonly interfaces = ['javax/microedition/sensor/Channel'];
  readonly #phone = currentPhone();
  readonly #sensors = this.#phone.service(Sensors);
  readonly #nextSample = new Alarm(this.#phone, () =>
    this.#sensors.listenerThread.post(() => this.#sample()),
  );
  readonly #connection: SensorConnection;
  readonly #kind: SensorKind;
  readonly #index: number;
  #watches: readonly Watch[] = [];

  constructor(connection: SensorConnection, kind: SensorKind, index: number) {
    this.#connection = connection;
    this.#kind = kind;
    this.#index = index;
  }

  getChannelInfo(): ChannelInfo {
    return this.#connection.getSensorInfo().getChannelInfos()[this.#index];
  }

  getChannelUrl(): string {
    const queries = new Set(this.#watches.flatMap(({ condition }) => queryOf(condition)));
    return [`channel=${this.getChannelInfo().getName()}`, ...queries].join('&');
  }

  addCondition(listener: ConditionListener, condition: Condition): void {
    if (notNull(condition) instanceof ObjectCondition)
      throw new IllegalArgumentException('The channel gives numbers');
    this.removeCondition(listener, condition);
    claimMemory(16);
    this.#watches = [...this.#watches, { listener, condition }];
    if (!this.#nextSample.isSet) this.#nextSample.set(this.#kind.intervalMs);
  }

  getConditions(listener: ConditionListener): Condition[] {
    notNull(listener);
    return this.#watches.filter((watch) => watch.listener === listener).map(({ condition }) => condition);
  }

  removeAllConditions(): void {
    this.#remove(() => true);
  }

  removeCondition(listener: ConditionListener, condition: Condition): void {
    [listener, condition].forEach((each) => notNull(each));
    this.#remove((watch) => watch.listener === listener && watch.condition === condition);
  }

  removeConditionListener(listener: ConditionListener): void {
    notNull(listener);
    this.#remove((watch) => watch.listener === listener);
  }

  get #isClosed(): boolean {
    return this.#connection.getState() === SensorConnection.STATE_CLOSED;
  }

  #remove(isChosen: (watch: Watch) => boolean): void {
    if (this.#isClosed) throw new IllegalStateException('The connection is closed');
    this.#watches = this.#watches.filter((watch) => !isChosen(watch));
  }

  #sample(): Blocking<void> {
    if (this.#isClosed || this.#watches.length === 0) return;
    const value = this.#kind.measure(this.#sensors.readings)[this.#index];
    const data = new ChannelData(this.getChannelInfo(), [value], [this.#phone.date], [true, true, true]);
    this.#nextSample.set(this.#kind.intervalMs);
    return inTurn(this.#watches, (watch) =>
      andThen(watch.condition.isMet(value), (isMet) => {
        if (!isMet || this.#isClosed || !this.#watches.includes(watch)) return;
        this.#remove((each) => each === watch);
        return watch.listener.conditionMet(this.#connection, data, watch.condition);
      }),
    );
  }
}

handedOut(WatchedChannel);
