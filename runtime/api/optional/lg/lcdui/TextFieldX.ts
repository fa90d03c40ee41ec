import type { Canvas } from '#api/javax/microedition/lcdui/Canvas';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { TextField, editorOf } from '#api/javax/microedition/lcdui/TextField';
import { positive } from '#api/javax/microedition/media/arguments';
import { Keypad } from '#api/ui/keypad';
import type { KeyPhase } from '#api/ui/view';
import { KEY_NAMES, currentPhone } from '#kernel';

/** A text field that a Canvas paints itself, and to which it passes its keys. It has the methods of a TextField. */
export class TextFieldX extends TextField {
  static readonly IM_NONE = 0;
  static readonly IM_ROMAN_CAPS = 1;
  static readonly IM_ROMAN_SMALL = 2;
  static readonly IM_NUMERIC = 3;
  static readonly IM_SYMBOL = 4;
  static readonly IM_KOREAN = 5;

  readonly #editor = editorOf(this);
  #owner: Canvas | null = null;
  #width = currentPhone().profile.canvas.width;
  #rows = 1;
  #hasFocus = false;

  getOwner(): Canvas | null {
    return this.#owner;
  }

  setOwner(owner: Canvas | null): void {
    this.#owner = owner;
  }

  getWidth(): number {
    return this.#width;
  }

  setWidth(width: number): void {
    this.#width = positive(width, 'width');
  }

  getHeight(): number {
    return this.#rows * this.#editor.font.getHeight();
  }

  getMaxRow(): number {
    return this.#rows;
  }

  setMaxRow(maxRow: number): void {
    this.#rows = positive(maxRow, 'number of rows');
  }

  getFont(): Font {
    return this.#editor.font;
  }

  setFont(newFont: Font | null): void {
    this.#editor.font = newFont ?? Font.getDefaultFont();
  }

  hasFocus(): boolean {
    return this.#hasFocus;
  }

  setFocus(newFocus: boolean): void {
    this.#hasFocus = Boolean(newFocus);
    this.#editor.entry.commit();
  }

  getInputMode(): number {
    const { mode } = this.#editor.entry;
    if (!this.#hasFocus) return TextFieldX.IM_NONE;
    return mode === '123'
      ? TextFieldX.IM_NUMERIC
      : mode === 'ABC'
        ? TextFieldX.IM_ROMAN_CAPS
        : TextFieldX.IM_ROMAN_SMALL;
  }

  nextInputMode(): number {
    if (this.#hasFocus) this.#editor.entry.nextMode();
    return this.getInputMode();
  }

  keyPressed(keyCode: number): void {
    this.#key('press', keyCode);
  }

  keyRepeated(keyCode: number): void {
    this.#key('repeat', keyCode);
  }

  keyReleased(keyCode: number): void {
    this.#key('release', keyCode);
  }

  /** Paints at the origin of `g`, in its colour. */
  paint(g: Graphics): void {
    const box = { x: 0, y: 0, width: this.#width, height: this.getHeight() };
    this.#editor.drawWithin(g, box, this.#hasFocus, contextOf(g).colour);
  }

  #key(phase: KeyPhase, keyCode: number): void {
    const keypad = currentPhone().service(Keypad);
    const key = KEY_NAMES.find((name) => keypad.has(name) && keypad.codeOf(name) === keyCode);
    if (!this.#hasFocus || key === undefined) return;
    this.#editor.keyOrArrow(phase, key, this.#width);
    this.#owner?.repaint();
  }
}
