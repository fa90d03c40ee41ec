import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import { clamp } from '#api/ui/box';
import {
  CONTINUOUS_RUNNING,
  GaugeWidget,
  INCREMENTAL_UPDATING,
  INDEFINITE,
} from '#api/ui/widgets/gauge-widget';
import { Item } from './Item';

/** A value from 0 to a maximum: a slider if interactive, else a progress bar or an activity indicator. */
export class Gauge extends Item {
  static readonly INDEFINITE = INDEFINITE;
  static readonly CONTINUOUS_IDLE = 0;
  static readonly INCREMENTAL_IDLE = 1;
  static readonly CONTINUOUS_RUNNING = CONTINUOUS_RUNNING;
  static readonly INCREMENTAL_UPDATING = INCREMENTAL_UPDATING;

  readonly #widget: GaugeWidget;

  constructor(label: string | null, interactive: boolean, maxValue: number, initialValue: number) {
    const widget = new GaugeWidget(Boolean(interactive));
    super(widget, label);
    this.#widget = widget;
    this.#setMaxValue(maxValue | 0);
    this.#setValue(initialValue | 0);
  }

  isInteractive(): boolean {
    return this.#widget.isInteractive;
  }

  getValue(): number {
    return this.#widget.value;
  }

  setValue(value: number): void {
    this.#setValue(value | 0);
  }

  getMaxValue(): number {
    return this.#widget.maxValue;
  }

  setMaxValue(maxValue: number): void {
    this.#setMaxValue(maxValue | 0);
  }

  #setValue(value: number): void {
    const widget = this.#widget;
    if (widget.maxValue !== INDEFINITE) widget.value = clamp(value, 0, widget.maxValue);
    else if (value >= 0 && value <= INCREMENTAL_UPDATING) widget.value = value;
    else throw new IllegalArgumentException(`${value} is not a state of an indefinite gauge`);
    if (value === INCREMENTAL_UPDATING) widget.phase++;
    widget.changed();
  }

  #setMaxValue(maxValue: number): void {
    const widget = this.#widget;
    if (maxValue <= 0 && (widget.isInteractive || maxValue !== INDEFINITE)) {
      throw new IllegalArgumentException(`${maxValue} is not a maximum for this gauge`);
    }
    if (maxValue !== widget.maxValue)
      widget.value = widget.maxValue === INDEFINITE ? 0 : clamp(widget.value, 0, maxValue);
    widget.maxValue = maxValue;
    widget.changed();
  }
}

declareFacts(Gauge, { keepsStrings: ['<init>'] });
