import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Blocking, type KeyName, andThen, sequence } from '#kernel';
import { type Action, systemAction } from './actions';
import { type Box, clamp } from './box';
import { type DateParts, SEPARATORS, digitsOf, formatPart, indexesOf, rangeOf } from './date-parts';
import { characterOf } from './keypad';
import { ScreenView } from './screen-view';
import type { KeyPhase, ScreenKind } from './view';

/** The system screen on which a DateField is changed: a wheel for each part, turned by arrows or typed over. */
export class DateEditor extends ScreenView {
  readonly kind: ScreenKind = 'form';
  protected readonly contentHeight = 0;
  readonly #parts: DateParts;
  readonly #indexes: number[];
  readonly #accept: (parts: DateParts) => Blocking<unknown>;
  /** The part that has the focus. */
  #index: number;
  /** The digits that have been typed into it. */
  #typed = '';

  constructor(parts: DateParts, mode: number, accept: (parts: DateParts) => Blocking<unknown>) {
    super();
    this.#parts = [...parts];
    this.#indexes = indexesOf(mode);
    this.#index = this.#indexes[0];
    this.#accept = accept;
  }

  override get acceptsText(): boolean {
    return true;
  }

  override actions(): Action[] {
    return [
      this.primary(),
      systemAction('Cancel', Command.CANCEL, () => sequence(this.stage.closeOverlay())),
    ];
  }

  override primary(): Action {
    return systemAction('OK', Command.OK, () => {
      this.#focus(this.#index);
      return andThen(sequence(this.stage.closeOverlay()), () => this.#accept(this.#parts));
    });
  }

  override key(phase: KeyPhase, key: KeyName): void {
    if (phase === 'release') return;
    if (key === 'LEFT' || key === 'RIGHT') this.#focus(this.#index + (key === 'LEFT' ? -1 : 1));
    else if (key === 'UP' || key === 'DOWN') this.#turn(key === 'UP' ? 1 : -1);
    else if (phase === 'press') this.type(characterOf(key) ?? '');
  }

  /** Digits fill one part after another. Anything else ends a part that has been begun. */
  override type(text: string): void {
    for (const character of text) {
      const isDigit = character >= '0' && character <= '9';
      if (isDigit) this.#parts[this.#index] = Number((this.#typed += character));
      if (isDigit ? this.#typed.length === digitsOf(this.#index) : this.#typed !== '')
        this.#focus(this.#index + 1);
    }
    this.changed();
  }

  text(): string[] {
    const text = this.#indexes.map((index) => SEPARATORS[index] + formatPart(this.#parts, index));
    return [text.join('').trim()];
  }

  protected override tap(x: number, y: number): void {
    for (const index of this.#indexes) {
      const box = this.#boxOf(index);
      const reach = this.#rowHeight / 2;
      const below = y - box.y - box.height / 2;
      if (x < box.x || x >= box.x + box.width || Math.abs(below) > reach) continue;
      this.#focus(index);
      if (Math.abs(below) > box.height / 2) this.#turn(below < 0 ? 1 : -1);
      return;
    }
  }

  protected layOut(): void {}

  protected drawContent(g: Graphics): void {
    const { colours, font, gap } = this.theme;
    g.setFont(font);
    for (const index of this.#indexes) {
      const { x, y, width, height } = this.#boxOf(index);
      const active = index === this.#index;
      g.setColor(active ? colours.highlight : colours.border);
      g.drawRect(x, y, width - 1, height - 1);
      if (active) g.fillRect(x, y, width, height);
      const middle = x + (width >> 1);
      for (let line = 0; line <= gap + 1; line++) {
        g.fillRect(middle - line, y - gap - 4 + line, 2 * line + 1, 1);
        g.fillRect(middle - line, y + height + gap + 3 - line, 2 * line + 1, 1);
      }
      g.setColor(colours.foreground);
      const separator = SEPARATORS[index];
      g.drawString(separator, x - ((this.#spacing + font.stringWidth(separator)) >> 1), y + 1, 0);
      g.setColor(active ? colours.onHighlight : colours.foreground);
      g.drawString(formatPart(this.#parts, index), x + gap + 1, y + 1, 0);
    }
  }

  get #rows(): number {
    return this.#indexes.length > 3 ? 2 : 1;
  }

  get #rowHeight(): number {
    return Math.min(this.height / this.#rows, 3 * this.theme.font.getHeight()) | 0;
  }

  get #spacing(): number {
    return this.theme.font.stringWidth('-') + 2 * this.theme.gap;
  }

  /** The date and the time each have a row, in the middle of the screen. */
  #boxOf(index: number): Box {
    const { font, gap, scrollBar } = this.theme;
    const widthOf = (each: number): number => font.stringWidth('0') * digitsOf(each) + 2 * gap + 2;
    const lengthOf = (indexes: number[]): number =>
      indexes.reduce((sum, each) => sum + widthOf(each) + this.#spacing, 0);
    const row = this.#indexes.filter((each) => each < 3 === index < 3);
    const left = (this.width + scrollBar - lengthOf(row) + this.#spacing) >> 1;
    const height = font.getHeight() + 2;
    const offset = this.#rows === 1 ? 0 : index < 3 ? -this.#rowHeight : this.#rowHeight;
    const x = left + lengthOf(row.slice(0, row.indexOf(index)));
    return { x, y: (this.height + offset - height) >> 1, width: widthOf(index), height };
  }

  /** Leaving a part brings all of them into range. */
  #focus(index: number): void {
    const parts = this.#parts;
    for (const each of this.#indexes) parts[each] = clamp(parts[each], ...rangeOf(parts, each));
    this.#index = clamp(index, this.#indexes[0], this.#indexes.at(-1)!);
    this.#typed = '';
    this.changed();
  }

  #turn(by: number): void {
    const [least, most] = rangeOf(this.#parts, this.#index);
    const value = this.#parts[this.#index] + by;
    this.#parts[this.#index] = value > most ? least : value < least ? most : value;
    this.#focus(this.#index);
  }
}
