import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Blocking } from '#kernel';
import { type Action, systemAction } from '../actions';
import { ChoiceRows } from '../choice-rows';
import { Choices } from '../choices';
import type { Arrow } from '../keypad';
import { type Span, spanAt } from '../spans';
import type { NextKey, PointerKind, Visit } from '../view';
import { Widget } from './widget';

/** A ChoiceGroup of radio buttons or check boxes. */
export class ChoiceWidget extends Widget {
  readonly choices: Choices;
  readonly #rows: ChoiceRows;

  constructor(type: number) {
    super();
    this.choices = new Choices(type, (from) => {
      this.#rows.invalidate(from);
      if (from === Infinity) this.changed();
      else this.resized();
    });
    this.#rows = new ChoiceRows(this.choices, this.theme);
  }

  override get standsAlone(): boolean {
    return true;
  }

  override get isFocusable(): boolean {
    return this.choices.size > 0 || super.isFocusable;
  }

  override get focusSpan(): Span {
    const whole = super.focusSpan;
    const { cursor } = this.choices;
    const row = this.#laidOut()[cursor];
    if (row === undefined) return whole;
    const { y } = this.content;
    return { top: cursor === 0 ? whole.top : y + row.top, bottom: y + row.bottom + this.margin };
  }

  override text(): string[] {
    return [...super.text(), ...this.choices.texts];
  }

  override names(): string[] {
    return this.choices.texts;
  }

  override nextKeyToName(index: number): NextKey {
    const { cursor } = this.choices;
    return { key: index === cursor ? 'FIRE' : index < cursor ? 'UP' : 'DOWN', last: index === cursor };
  }

  override primary(): Action | null {
    if (this.choices.size === 0) return super.primary();
    return systemAction(this.choices.verb, Command.OK, () => this.choices.choose() && this.edited());
  }

  override enter(arrow: Arrow | null): void {
    if (arrow !== null) this.choices.cursor = arrow === 'UP' ? Math.max(0, this.choices.size - 1) : 0;
  }

  override move(arrow: Arrow): boolean {
    const next = this.choices.cursor + (arrow === 'UP' ? -1 : 1);
    if (arrow === 'LEFT' || arrow === 'RIGHT' || next < 0 || next >= this.choices.size) return false;
    this.choices.cursor = next;
    return true;
  }

  override pointer(_kind: PointerKind, _x: number, y: number): Blocking<unknown> {
    const index = spanAt(this.#laidOut(), y);
    if (y < 0 || index >= this.choices.size) return;
    this.choices.cursor = index;
    return this.primary()?.run();
  }

  override trace(visit: Visit): void {
    super.trace(visit);
    this.choices.trace(visit);
  }

  protected naturalWidth(): number {
    return this.theme.contentWidth;
  }

  protected override leastWidth(): number {
    return 3 * this.theme.strip;
  }

  protected heightAt(width: number): number {
    this.#rows.layOut(width);
    return this.#rows.height;
  }

  protected drawContent(g: Graphics, width: number, _height: number, focused: boolean): void {
    this.#rows.layOut(width);
    this.#rows.draw(g, focused, this.theme.gap - 1);
  }

  #laidOut(): readonly Span[] {
    this.#rows.layOut(this.box.width);
    return this.#rows.rows;
  }
}
