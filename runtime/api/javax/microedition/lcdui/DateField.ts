import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import type { Date } from '#api/java/util/Date';
import { TimeZone } from '#api/java/util/TimeZone';
import { DATE, TIME, dateOf, inMode, isOnFirstDay, partsOf } from '#api/ui/date-parts';
import { DateWidget } from '#api/ui/widgets/date-widget';
import { Item } from './Item';

/** A date, a time of day or both, to the minute, that the user can change in a Form. */
export class DateField extends Item {
  static readonly DATE = DATE;
  static readonly TIME = TIME;
  static readonly DATE_TIME = DATE | TIME;

  readonly #widget: DateWidget;

  constructor(label: string | null, mode: number, timeZone: TimeZone | null = null) {
    const widget = new DateWidget(checkMode(mode), timeZone ?? TimeZone.getDefault());
    super(widget, label);
    this.#widget = widget;
  }

  /** Null until the midlet or the user has set it. */
  getDate(): Date | null {
    const { parts, zone } = this.#widget;
    return parts && dateOf(parts, zone);
  }

  /** In TIME mode, a date that is not on 1 January 1970 leaves the field unset. */
  setDate(date: Date | null): void {
    const widget = this.#widget;
    const parts = date == null ? null : partsOf(date, widget.zone);
    const isSet = parts !== null && (widget.mode !== TIME || isOnFirstDay(parts));
    widget.parts = isSet ? inMode(parts, widget.mode) : null;
    widget.changed();
  }

  getInputMode(): number {
    return this.#widget.mode;
  }

  setInputMode(mode: number): void {
    const widget = this.#widget;
    widget.mode = checkMode(mode);
    widget.parts &&= inMode(widget.parts, mode);
    widget.changed();
  }
}

function checkMode(mode: number): number {
  if (mode !== DATE && mode !== TIME && mode !== DateField.DATE_TIME) {
    throw new IllegalArgumentException(`${mode} is not an input mode`);
  }
  return mode;
}

declareFacts(DateField, { keepsStrings: ['<init>'] });
