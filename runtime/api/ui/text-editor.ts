import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Font } from '#api/javax/microedition/lcdui/Font';
import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import type { KeyName, Phone } from '#kernel';
import { type Action, systemAction } from './actions';
import { type Box, clamp } from './box';
import { type Arrow, Keypad, isArrow } from './keypad';
import { MultiTap } from './multi-tap';
import type { Span } from './spans';
import { PASSWORD, TextContent } from './text-content';
import { type Line, wrap } from './text-lines';
import { Theme } from './theme';
import type { KeyPhase } from './view';

const { floor, max, min } = Math;

/** Besides backspace, these control characters edit where they are typed, as they do in a terminal. */
const [HOME, END, ERASE_ALL, DELETE] = ['\x01', '\x05', '\x15', '\x7f'];

/** Shows a text with its caret, and edits it. TextField and TextBox each have one. */
export class TextEditor {
  readonly content: TextContent;
  readonly entry: MultiTap;
  font: Font;
  readonly #theme: Theme;
  readonly #keypad: Keypad;
  readonly #changed: () => void;
  #wrapped = { text: '', width: -1, font: null as Font | null, lines: [] as Line[] };

  constructor(phone: Phone, text: string | null, maxSize: number, constraints: number, changed: () => void) {
    this.content = new TextContent(text, maxSize, constraints, changed);
    this.entry = new MultiTap(phone, this.content, changed);
    this.#theme = phone.service(Theme);
    this.font = this.#theme.font;
    this.#keypad = phone.service(Keypad);
    this.#changed = changed;
  }

  /** The text as it shows. Of a password, only a character that is still being chosen does. */
  get displayed(): string {
    const { draft, caret, constraints } = this.content;
    if (!(constraints & PASSWORD)) return draft;
    const open = this.entry.isComposing ? draft[caret - 1] : '';
    return '*'.repeat(caret - open.length) + open + '*'.repeat(draft.length - caret);
  }

  get note(): string {
    return this.content.isEditable ? this.entry.mode : '';
  }

  /** A command to delete with, on a phone that has no key for that. */
  aids(erase: () => unknown): Action[] {
    const needed = this.content.isEditable && !this.#keypad.has('CLEAR') && !this.#keypad.has('BACK');
    return needed && this.#keypad.has('SOFT1')
      ? [{ ...systemAction('Clear', Command.SCREEN, erase), isEditingAid: true }]
      : [];
  }

  /** Without a clear key, the back key deletes until there is nothing left. */
  erasesWith(key: KeyName): boolean {
    if (key !== 'BACK') return key === 'CLEAR';
    return !this.#keypad.has('CLEAR') && this.content.isEditable && this.content.caret > 0;
  }

  key(phase: KeyPhase, key: KeyName): void {
    if (phase === 'release' || !this.content.isEditable) return;
    if (this.erasesWith(key)) this.type('\b');
    else if (phase === 'press') this.entry.press(key);
    else this.entry.hold(key);
  }

  /** For an editor on a Canvas, which has no screen round it to share the arrows with. */
  keyOrArrow(phase: KeyPhase, key: KeyName, width: number): void {
    if (!isArrow(key)) this.key(phase, key);
    else if (phase !== 'release') this.moveCaret(key, width);
  }

  /** Enters each character that the constraints allow. As in a terminal, Ctrl-U erases all. */
  type(text: string): void {
    const { content } = this;
    this.entry.commit();
    for (const character of text) {
      const { caret } = content;
      if (character === HOME || character === END) {
        content.caret = character === HOME ? 0 : content.draft.length;
        this.#changed();
      } else if (character === DELETE) content.edit(caret, caret + 1, '');
      else if (character === ERASE_ALL) content.edit(0, content.draft.length, '');
      else if (character !== '\b') content.edit(caret, caret, character);
      else if (caret > 0) content.edit(caret - 1, caret, '');
    }
  }

  /** Returns whether the caret could go that way. */
  moveCaret(arrow: Arrow, width: number): boolean {
    const { content, entry } = this;
    const from = content.caret;
    const wasComposing = entry.isComposing;
    entry.commit();
    if (arrow === 'RIGHT' && wasComposing) return true;
    if (arrow === 'LEFT' || arrow === 'RIGHT') {
      content.caret = clamp(from + (arrow === 'LEFT' ? -1 : 1), 0, content.draft.length);
    } else {
      const { x, top } = this.caretPlace(width);
      const y = top + (arrow === 'UP' ? -1 : this.font.getHeight());
      if (y >= 0 && y < this.heightAt(width)) this.placeCaret(x, y, width);
    }
    this.#changed();
    return content.caret !== from;
  }

  placeCaret(x: number, y: number, width: number): void {
    const { font } = this;
    const lines = this.#lines(width);
    const number = clamp(floor(y / font.getHeight()), 0, lines.length - 1);
    const { text, start } = lines[number];
    // The place after a line's last character may be the next line's first.
    const end = min(text.length, (lines[number + 1]?.start ?? Infinity) - start - 1);
    let column = 0;
    for (let left = 0; column < end; column++) {
      const advance = font.charWidth(text.charCodeAt(column));
      if (left + advance / 2 > x) break;
      left += advance;
    }
    this.entry.commit();
    this.content.caret = start + column;
    this.#changed();
  }

  heightAt(width: number): number {
    return this.#lines(width).length * this.font.getHeight();
  }

  caretPlace(width: number): Span & { x: number } {
    const { font } = this;
    const { caret } = this.content;
    const lines = this.#lines(width);
    const number = lines.findLastIndex((line) => line.start <= caret);
    const x = font.stringWidth(lines[number].text.slice(0, caret - lines[number].start));
    return { x, top: number * font.getHeight(), bottom: (number + 1) * font.getHeight() };
  }

  /** The caret does not blink, so that a screen that waits for the user stays the same. */
  draw(g: Graphics, width: number, focused: boolean, colour = this.#theme.colours.foreground): void {
    const { colours } = this.#theme;
    const { content, font } = this;
    const step = font.getHeight();
    const first = max(0, floor(g.getClipY() / step));
    g.setFont(font);
    g.setColor(content.isEditable ? colour : colours.faint);
    this.#lines(width)
      .slice(first, first + floor(g.getClipHeight() / step) + 2)
      .forEach(({ text }, index) => g.drawString(text, 0, (first + index) * step, 0));
    if (!focused || !content.isEditable) return;
    const { x, top, bottom } = this.caretPlace(width);
    g.setColor(colours.highlight);
    if (!this.entry.isComposing) return g.fillRect(x, top + 1, 1, step - 2);
    const advance = font.charWidth(content.draft.charCodeAt(content.caret - 1));
    g.fillRect(max(0, x - advance), bottom - 2, advance, 2);
  }

  /** How far the text is scrolled up in a box of this size, so that the caret shows. */
  scrollIn(width: number, height: number): number {
    const { top, bottom } = this.caretPlace(width);
    return clamp(bottom - height, 0, top);
  }

  /** Draws within a box of a midlet's Graphics, and leaves that as it was. */
  drawWithin(g: Graphics, box: Box, focused: boolean, colour: number): void {
    const context = contextOf(g);
    const { x, y, left, top, right, bottom, colour: before } = context;
    const font = g.getFont();
    g.clipRect(box.x, box.y, box.width, box.height);
    g.translate(box.x, box.y - this.scrollIn(box.width, box.height));
    this.draw(g, box.width, focused, colour);
    Object.assign(context, { x, y, left, top, right, bottom });
    context.setColour(before);
    g.setFont(font);
  }

  #lines(width: number): Line[] {
    const text = this.displayed;
    if (text !== this.#wrapped.text || width !== this.#wrapped.width || this.font !== this.#wrapped.font) {
      this.#wrapped = { text, width, font: this.font, lines: wrap(text, this.font, width) };
    }
    return this.#wrapped.lines;
  }
}
