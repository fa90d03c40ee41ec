import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Blocking, KeyName } from '#kernel';
import type { Action } from '../actions';
import type { Arrow } from '../keypad';
import type { Span } from '../spans';
import { TextEditor } from '../text-editor';
import type { KeyPhase, PointerKind } from '../view';
import { Widget } from './widget';

/** The room between the border and the text, above and below. */
const PADDING = 2;

/** A TextField. It is edited in place, and grows with its text. */
export class TextWidget extends Widget {
  readonly editor: TextEditor;
  #laidOutState: string;

  constructor(text: string | null, maxSize: number, constraints: number) {
    super();
    this.editor = new TextEditor(this.phone, text, maxSize, constraints, () => this.#editorChanged());
    this.#laidOutState = this.#state;
  }

  /** All that its size and its names depend on. */
  get #state(): string {
    const { content, displayed } = this.editor;
    return `${content.constraints} ${content.caret} ${displayed}`;
  }

  /** The editor also reports a move of the focus, after which a long Form must not be laid out again. */
  #editorChanged(): void {
    const state = this.#state;
    if (state === this.#laidOutState) return this.changed();
    this.#laidOutState = state;
    this.resized();
  }

  override get standsAlone(): boolean {
    return true;
  }

  override get isFocusable(): boolean {
    return this.acceptsText || super.isFocusable;
  }

  override get acceptsText(): boolean {
    return this.editor.content.isEditable;
  }

  override get note(): string {
    return this.editor.note;
  }

  override get focusSpan(): Span {
    const whole = super.focusSpan;
    if (!this.acceptsText || whole.bottom - whole.top <= this.container!.height) return whole;
    const { top, bottom } = this.editor.caretPlace(this.#textWidth(this.box.width));
    const { y } = this.content;
    return { top: y + top, bottom: y + bottom + 2 * PADDING + this.margin };
  }

  override text(): string[] {
    const { displayed } = this.editor;
    return displayed === '' ? super.text() : [...super.text(), displayed];
  }

  override actions(): Action[] {
    return [...super.actions(), ...this.editor.aids(() => this.type('\b'))];
  }

  override claims(key: KeyName): boolean {
    return this.editor.erasesWith(key);
  }

  override enter(): void {
    this.editor.entry.begin();
  }

  override leave(): void {
    this.editor.entry.commit();
  }

  override move(arrow: Arrow): boolean {
    const moved = this.acceptsText && this.editor.moveCaret(arrow, this.#textWidth(this.box.width));
    return moved || arrow === 'LEFT' || arrow === 'RIGHT';
  }

  override key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    return this.#edit(() => this.editor.key(phase, key));
  }

  override type(text: string): Blocking<unknown> {
    return this.#edit(() => this.editor.type(text));
  }

  override pointer(_kind: PointerKind, x: number, y: number): void {
    this.editor.placeCaret(x - this.theme.gap - 1, y - PADDING, this.#textWidth(this.box.width));
  }

  protected naturalWidth(): number {
    return this.theme.contentWidth;
  }

  protected override leastWidth(): number {
    return 2 * this.theme.strip;
  }

  protected heightAt(width: number): number {
    return this.editor.heightAt(this.#textWidth(width)) + 2 * PADDING;
  }

  protected override leastHeight(): number {
    return this.theme.font.getHeight() + 2 * PADDING;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    if (!this.acceptsText) {
      g.setColor(this.theme.colours.well);
      g.fillRect(0, 0, width, height);
    }
    this.drawBorder(g, width, height, focused);
    g.clipRect(1, 1, width - 2, height - 2);
    // In a locked height, the text moves up to keep the caret in the box.
    const textWidth = this.#textWidth(width);
    const hidden = focused ? Math.max(0, this.editor.caretPlace(textWidth).bottom + 2 * PADDING - height) : 0;
    const left = this.theme.gap + 1;
    g.translate(left, PADDING - hidden);
    this.editor.draw(g, textWidth, focused);
    g.translate(-left, hidden - PADDING);
  }

  #textWidth(width: number): number {
    return width - 2 * this.theme.gap - 2;
  }

  #edit(change: () => void): Blocking<unknown> {
    const before = this.editor.content.value;
    change();
    return this.editor.content.value !== before && this.edited();
  }
}
