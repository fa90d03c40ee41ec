import { Choice } from '#api/javax/microedition/lcdui/Choice';
import { SearchCache } from './search-cache';
import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Blocking, KeyName } from '#kernel';
import { type Action, commandAction, findNamed, systemAction } from './actions';
import { clamp } from './box';
import { ChoiceRows } from './choice-rows';
import { Choices } from './choices';
import { ScreenView } from './screen-view';
import { spanAt } from './spans';
import type { KeyPhase, NextKey, ScreenKind, Visit } from './view';

/** A List, and the base of the system's menus. */
export class ListView extends ScreenView {
  readonly kind: ScreenKind = 'list';
  readonly choices: Choices;
  /** What the select of an implicit List sends. */
  selectCommand: Command | null = null;
  protected readonly rows: ChoiceRows;
  /** The element that was last scrolled into sight. */
  #revealed = -1;
  readonly #indexes = new SearchCache((text) =>
    findNamed(this.choices.elements, text, (element) => [element.text]),
  );

  constructor(type: number) {
    super();
    this.choices = new Choices(type, (from) => {
      this.rows.invalidate(from);
      if (from !== Infinity) this.#indexes.clear();
      if (from <= this.#revealed) this.#revealed = -1;
      this.changed();
    });
    this.rows = new ChoiceRows(this.choices, this.theme);
  }

  protected get contentHeight(): number {
    return this.rows.height;
  }

  override primary(): Action | null {
    const { choices, selectCommand } = this;
    if (choices.size === 0) return null;
    if (choices.type !== Choice.IMPLICIT)
      return systemAction(choices.verb, Command.OK, () => choices.choose());
    return selectCommand && commandAction(selectCommand, () => this.invoke(selectCommand));
  }

  override invoke(command: Command): Blocking<unknown> {
    return command === this.selectCommand && this.choices.size === 0 ? undefined : super.invoke(command);
  }

  override key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    const { cursor, size } = this.choices;
    if (phase === 'release' || size === 0) return;
    this.rows.layOut(this.width);
    const { rows } = this.rows;
    const page = this.viewport.height;
    const { top, bottom } = rows[cursor];
    // An element taller than the viewport is read to its end first.
    const unread = bottom - top > page && (key === 'UP' ? top < this.scroll : bottom > this.scroll + page);
    if (key === 'UP' || key === 'DOWN') {
      if (unread) return super.key(phase, key);
      const next = cursor + (key === 'UP' ? -1 : 1);
      // A held key stops at the end, and a new press goes round.
      this.#moveTo(phase === 'press' ? (next + size) % size : next);
    } else if (key === 'LEFT' || key === 'RIGHT') {
      this.#moveTo(spanAt(rows, top + (key === 'LEFT' ? -page : page)));
    }
  }

  text(): string[] {
    return this.choices.texts;
  }

  override nextKeyToSelect(text: string): NextKey | null {
    return this.nextKeyToElement(this.#indexes.find(text));
  }

  override trace(visit: Visit): number {
    return super.trace(visit) + this.choices.trace(visit);
  }

  protected nextKeyToElement(index: number): NextKey | null {
    if (index < 0) return null;
    const { cursor, size } = this.choices;
    if (index === cursor) return { key: 'FIRE', last: true };
    return { key: (index - cursor + size) % size <= size / 2 ? 'DOWN' : 'UP', last: false };
  }

  protected override tap(_x: number, y: number): Blocking<unknown> {
    this.rows.layOut(this.width);
    const index = spanAt(this.rows.rows, y);
    if (index >= this.choices.size) return;
    this.#moveTo(index);
    return this.primary()?.run();
  }

  protected layOut(): void {
    this.rows.layOut(this.width);
    const { cursor, size } = this.choices;
    if (size === 0 || cursor === this.#revealed) return;
    this.#revealed = cursor;
    const { top, bottom } = this.rows.rows[cursor];
    this.reveal(top, bottom);
  }

  protected drawContent(g: Graphics): void {
    const { gap, scrollBar, colours } = this.theme;
    const scrolls = this.contentHeight > this.viewport.height;
    const row = this.rows.rows[this.choices.cursor];
    if (row !== undefined && !scrolls) {
      g.setColor(colours.highlight);
      g.fillRect(this.width + gap, row.top, scrollBar, row.bottom - row.top);
    }
    this.rows.draw(g, true, gap);
  }

  #moveTo(index: number): void {
    this.choices.cursor = clamp(index, 0, this.choices.size - 1);
    this.changed();
  }
}
