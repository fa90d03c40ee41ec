import { Date } from '#api/java/util/Date';
import type { TimeZone } from '#api/java/util/TimeZone';
import { DateEditor } from '../date-editor';
import { type DateParts, SEPARATORS, digitsOf, formatPart, inMode, indexesOf, partsOf } from '../date-parts';
import type { View } from '../view';
import { PickerWidget } from './picker-widget';

/** A DateField, which shows its value as 2007-06-15 12:30. */
export class DateWidget extends PickerWidget {
  /** Null until it is set. */
  parts: DateParts | null = null;

  constructor(
    public mode: number,
    readonly zone: TimeZone,
  ) {
    super();
  }

  protected get value(): string {
    const { parts } = this;
    const partOf = (index: number): string =>
      parts ? formatPart(parts, index) : 'YMDhm'[index].repeat(digitsOf(index));
    return indexesOf(this.mode)
      .map((index) => SEPARATORS[index] + partOf(index))
      .join('')
      .trim();
  }

  protected open(): View {
    const editor = new DateEditor(this.parts ?? partsOf(new Date(), this.zone), this.mode, (parts) => {
      const before = this.value;
      this.parts = inMode(parts, this.mode);
      this.changed();
      return this.value !== before && this.edited();
    });
    editor.title = this.label;
    return editor;
  }
}
