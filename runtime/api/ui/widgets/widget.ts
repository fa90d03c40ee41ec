import type { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Item } from '#api/javax/microedition/lcdui/Item';
import type { ItemCommandListener } from '#api/javax/microedition/lcdui/ItemCommandListener';
import { type Blocking, type KeyName, type Phone, currentPhone } from '#kernel';
import { type Action, byPriority, commandAction } from '../actions';
import { type Box, clamp } from '../box';
import type { Arrow } from '../keypad';
import type { Span } from '../spans';
import { type Line, widest, wrap } from '../text-lines';
import { Theme } from '../theme';
import type { KeyPhase, NextKey, PointerKind, View, Visit } from '../view';

const { max, min } = Math;

/** A Form or an Alert, as its items see it. */
export interface Container extends View {
  /** An item's size or place may have changed. */
  resized(widget: Widget): void;
  /** The user has changed an item's value. */
  edited(widget: Widget): Blocking<unknown>;
}

/** The system's side of an Item: a label above some content. No midlet ever holds one. */
export abstract class Widget {
  readonly phone: Phone = currentPhone();
  readonly theme: Theme = this.phone.service(Theme);
  owner!: Item;
  label: string | null = null;
  layout = 0;
  /** The preferred size that the midlet has set, or -1. */
  lockedWidth = -1;
  lockedHeight = -1;
  readonly commands = new Set<Command>();
  defaultCommand: Command | null = null;
  listener: ItemCommandListener | null = null;
  container: Container | null = null;
  /** Its place in a Form, as of the last layout. */
  index = 0;
  /** Where the layout has put it, in the content's coordinates. */
  box: Box = { x: 0, y: 0, width: 0, height: 0 };

  /** Whether it has a row to itself unless LAYOUT_2 is set. */
  get standsAlone(): boolean {
    return false;
  }

  /** The room that its row leaves above and below it. */
  get margin(): number {
    return this.standsAlone || this.isFocusable || this.label ? (this.theme.gap + 1) >> 1 : 0;
  }

  get isFocusable(): boolean {
    return this.commands.size > 0;
  }

  /** Whether it takes a drag of the pointer, which otherwise scrolls the Form. */
  get takesDrags(): boolean {
    return false;
  }

  get acceptsText(): boolean {
    return false;
  }

  /** For the title area, while it has the focus. */
  get note(): string {
    return '';
  }

  /** An item that is wider than the content covers the Form's margins and its scroll bar. */
  protected get maximumWidth(): number {
    return this.theme.contentWidth;
  }

  get minimumWidth(): number {
    return min(this.leastWidth(), this.maximumWidth);
  }

  get preferredWidth(): number {
    const limit = this.theme.contentWidth;
    const natural =
      this.lockedWidth >= 0 ? this.lockedWidth : max(this.naturalWidth(), widest(this.#label(limit)));
    return clamp(natural, this.minimumWidth, this.maximumWidth);
  }

  minimumHeight(width: number): number {
    return this.labelHeight(width) + this.leastHeight(width);
  }

  preferredHeight(width: number): number {
    const height =
      this.lockedHeight >= 0 ? this.lockedHeight : this.labelHeight(width) + this.heightAt(width);
    return max(height, this.minimumHeight(width));
  }

  /** Where the content lies, below the label. */
  get content(): Box {
    const { x, y, width, height } = this.box;
    const label = this.labelHeight(width);
    return { x, y: y + label, width, height: max(0, height - label) };
  }

  /** What the Form keeps in sight while this has the focus. */
  get focusSpan(): Span {
    return { top: this.box.y - this.margin, bottom: this.box.y + this.box.height + this.margin };
  }

  /** Its text, for reports. */
  text(): string[] {
    return this.label ? [this.label] : [];
  }

  /** The names by which a test can choose it or a part of it. */
  names(): string[] {
    return this.isFocusable ? this.text() : [];
  }

  /** With the focus on it, the key towards one of `names`. */
  nextKeyToName(_index: number): NextKey {
    return { key: 'FIRE', last: true };
  }

  actions(): Action[] {
    return byPriority([...this.commands].map((command) => this.#actionOf(command)));
  }

  /** What the fire key or a tap does. */
  primary(): Action | null {
    return this.defaultCommand && this.#actionOf(this.defaultCommand);
  }

  /** Whether it needs a key that would otherwise give a command. */
  claims(_key: KeyName): boolean {
    return false;
  }

  /** Asks the midlet for what the layout will need. */
  measure(): Blocking<void> {}

  /** The focus has come, by an arrow or otherwise. */
  enter(_arrow: Arrow | null): Blocking<void> {}

  leave(): Blocking<void> {}

  /** Returns whether the arrow key did something inside the item. If not, the focus moves on. */
  move(_arrow: Arrow, _repeated: boolean): Blocking<boolean> {
    return false;
  }

  /** Any key but an arrow. */
  key(_phase: KeyPhase, _key: KeyName): Blocking<unknown> {
    return undefined;
  }

  type(_text: string): Blocking<unknown> {
    return undefined;
  }

  /** The coordinates are from the corner of `content`. Without `takesDrags`, only the end of a tap comes. */
  pointer(_kind: PointerKind, _x: number, _y: number): Blocking<unknown> {
    return this.primary()?.run();
  }

  trace(visit: Visit): void {
    visit(this.listener);
    this.commands.forEach((command) => visit(command));
  }

  /** For a change of looks alone. */
  changed(): void {
    this.container?.changed();
  }

  resized(): void {
    this.container?.resized(this);
  }

  /** Draws the label and the content in `box`. The clip of `g` is the Form's viewport. */
  draw(g: Graphics, focused: boolean): void {
    const { box, content, theme } = this;
    const font = theme.labelFont;
    g.clipRect(
      box.x - theme.gap,
      box.y - this.margin,
      box.width + 2 * theme.gap,
      box.height + 2 * this.margin,
    );
    g.setColor(focused ? theme.colours.highlight : theme.colours.label);
    g.setFont(font);
    this.#label(box.width).forEach(({ text }, line) =>
      g.drawString(text, box.x, box.y + line * font.getHeight(), 0),
    );
    g.translate(content.x, content.y);
    this.drawContent(g, content.width, content.height, focused);
    g.translate(-content.x, -content.y);
  }

  protected abstract naturalWidth(): number;

  protected abstract heightAt(width: number): number;

  protected abstract drawContent(g: Graphics, width: number, height: number, focused: boolean): void;

  protected leastWidth(): number {
    return this.naturalWidth();
  }

  protected leastHeight(width: number): number {
    return this.heightAt(width);
  }

  protected labelHeight(width: number): number {
    return this.#label(width).length * this.theme.labelFont.getHeight();
  }

  protected edited(): Blocking<unknown> {
    return this.container?.edited(this);
  }

  /** The border of a field, which is heavier when it has the focus. */
  protected drawBorder(g: Graphics, width: number, height: number, focused: boolean): void {
    const { colours } = this.theme;
    g.setColor(focused ? colours.highlight : colours.border);
    g.drawRect(0, 0, width - 1, height - 1);
    if (focused) g.drawRect(-1, -1, width + 1, height + 1);
  }

  #label(width: number): Line[] {
    return this.label ? wrap(this.label.trimEnd(), this.theme.labelFont, width) : [];
  }

  #actionOf(command: Command): Action {
    return commandAction(command, () => this.listener?.commandAction(command, this.owner));
  }
}
