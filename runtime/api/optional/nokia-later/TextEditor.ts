import { checkRange, notNull } from '#api/java/lang/checks';
import { StringIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { positive } from '#api/javax/microedition/media/arguments';
import type { TextContent } from '#api/ui/text-content';
import { type Blocking, currentPhone } from '#kernel';
import { CanvasItem, mountingOf } from './CanvasItem';
import { EditorOverlay } from './editor-overlay';
import { OpenKeyboard, VirtualKeyboard } from './VirtualKeyboard';

export interface TextEditorListener {
  /** `actions` has a bit for each thing that has happened. */
  inputAction(textEditor: TextEditor, actions: number): Blocking<void>;
}

export const TextEditorListener = Object.freeze({
  ACTION_CONTENT_CHANGE: 1,
  ACTION_OPTIONS_CHANGE: 2,
  ACTION_CARET_MOVE: 4,
  ACTION_TRAVERSE_PREVIOUS: 8,
  ACTION_TRAVERSE_NEXT: 16,
  ACTION_PAINT_REQUEST: 32,
  ACTION_DIRECTION_CHANGE: 64,
  ACTION_INPUT_MODE_CHANGE: 128,
  ACTION_LANGUAGE_CHANGE: 256,
  ACTION_TRAVERSE_OUT_SCROLL_UP: 512,
  ACTION_TRAVERSE_OUT_SCROLL_DOWN: 1024,
  ACTION_SCROLLBAR_CHANGED: 2048,
});

/** One editor has the focus at a time. */
class FocusedEditor {
  editor: TextEditor | null = null;
}

/** A text field on a Canvas. While it has the focus and is visible, it gets the keys and what a test types. */
export class TextEditor extends CanvasItem {
  static readonly DISABLE_SMILEY_MODE = 4194304;

  readonly #mounting = mountingOf(this);
  readonly #overlay: EditorOverlay;
  readonly #content: TextContent;
  #smileyMode = 0;
  #disabledTouchModes = 0;
  #preferredTouchMode = 0;

  private constructor(text: string | null, maxSize: number, constraints: number) {
    super();
    this.#smileyMode = constraints & TextEditor.DISABLE_SMILEY_MODE;
    this.#overlay = this.#mounting.overlay = new EditorOverlay(
      this.#mounting,
      text,
      maxSize,
      constraints ^ this.#smileyMode,
    );
    this.#content = this.#overlay.editor.content;
  }

  static createTextEditor(
    text: string | null,
    maxSize: number,
    constraints: number,
    width: number,
    height: number,
  ): TextEditor;
  static createTextEditor(maxSize: number, constraints: number, width: number, rows: number): TextEditor;
  static createTextEditor(first: string | number | null, ...numbers: number[]): TextEditor {
    const isInRows = typeof first === 'number';
    const [maxSize, constraints, width, height] = isInRows ? [first, ...numbers] : numbers;
    const editor = new TextEditor(isInRows ? null : first, maxSize, constraints);
    editor.setSize(
      width,
      isInRows ? positive(height, 'number of rows') * editor.getFont().getHeight() : height,
    );
    editor.#overlay.isMultiline = isInRows && height > 1;
    return editor;
  }

  override setParent(theParent: object | null): void {
    if (theParent === null) this.#focus(false);
    super.setParent(theParent);
  }

  override setPosition(x: number, y: number): void {
    this.#mounting.requireParent();
    super.setPosition(x, y);
  }

  hasFocus(): boolean {
    return this.#overlay.isFocused;
  }

  setFocus(focused: boolean): void {
    this.#mounting.requireParent();
    this.#focus(Boolean(focused));
  }

  setTextEditorListener(listener: TextEditorListener | null): void {
    this.#overlay.listener = listener && ((actions) => listener.inputAction(this, actions));
  }

  getContent(): string {
    return this.#content.value;
  }

  setContent(content: string | null): void {
    this.#content.setString(content);
  }

  insert(text: string, position: number): void {
    this.#content.insert(notNull(text), position);
  }

  delete(offset: number, length: number): void {
    this.#content.delete(offset | 0, length | 0);
  }

  size(): number {
    return this.#content.value.length;
  }

  getMaxSize(): number {
    return this.#content.maxSize;
  }

  setMaxSize(maxSize: number): number {
    return this.#content.setMaxSize(maxSize);
  }

  getConstraints(): number {
    return this.#content.constraints | this.#smileyMode;
  }

  setConstraints(constraints: number): void {
    this.#content.setConstraints(constraints & ~TextEditor.DISABLE_SMILEY_MODE);
    this.#smileyMode = constraints & TextEditor.DISABLE_SMILEY_MODE;
  }

  getInitialInputMode(): string | null {
    return this.#content.inputMode;
  }

  setInitialInputMode(characterSubset: string | null): void {
    this.#content.inputMode = characterSubset;
  }

  getCaretPosition(): number {
    return this.#content.caretPosition;
  }

  setCaret(index: number): void {
    this.setSelection(index, 0);
  }

  /** The coordinates are the parent's. */
  setCaretXY(x: number, y: number): void {
    this.#overlay.placeCaret(x | 0, y | 0);
  }

  getSelection(): string {
    const { start = 0, end = 0 } = this.#overlay.selection ?? {};
    return this.#content.value.slice(start, end);
  }

  /** What is typed next replaces the selection. It is not highlighted. */
  setSelection(index: number, length: number): void {
    const [start, count] = [index | 0, length | 0];
    checkRange(this.#content.value, start, count, StringIndexOutOfBoundsException);
    this.#content.caret = start + count;
    this.#overlay.changed();
    this.#overlay.selection = count === 0 ? null : { start, end: start + count };
  }

  isMultiline(): boolean {
    return this.#overlay.isMultiline;
  }

  setMultiline(aMultiline: boolean): void {
    this.#overlay.isMultiline = Boolean(aMultiline);
  }

  isTouchEnabled(): boolean {
    return this.#overlay.isTouchEnabled;
  }

  setTouchEnabled(enabled: boolean): void {
    this.#overlay.isTouchEnabled = Boolean(enabled);
  }

  getFont(): Font {
    return this.#overlay.editor.font;
  }

  setFont(font: Font | null): void {
    this.#overlay.editor.font = font ?? Font.getDefaultFont();
    this.#mounting.repaint();
  }

  /** Colours are 0xAARRGGBB. */
  getBackgroundColor(): number {
    return this.#overlay.background;
  }

  setBackgroundColor(color: number): void {
    this.#overlay.background = color | 0;
    this.#mounting.repaint();
  }

  getForegroundColor(): number {
    return this.#overlay.foreground;
  }

  setForegroundColor(color: number): void {
    this.#overlay.foreground = color | 0;
    this.#mounting.repaint();
  }

  getLineMarginHeight(): number {
    return 0;
  }

  getContentHeight(): number {
    return this.#overlay.editor.heightAt(this.#mounting.box.width);
  }

  getVisibleContentPosition(): number {
    const { width, height } = this.#mounting.box;
    return this.#overlay.editor.scrollIn(width, height);
  }

  getDisabledTouchInputModes(): number {
    return this.#disabledTouchModes;
  }

  setDisabledTouchInputModes(touchInputModes: number): void {
    this.#disabledTouchModes = touchInputModes | 0;
  }

  getPreferredTouchMode(): number {
    return this.#preferredTouchMode;
  }

  setPreferredTouchMode(touchInputModes: number): void {
    this.#preferredTouchMode = touchInputModes | 0;
  }

  // An editor here has no indicators of its input mode, and does not highlight a selection.

  getIndicatorSize(): Int32Array {
    return new Int32Array(2);
  }

  setDefaultIndicators(): void {
    this.#mounting.requireParent();
  }

  setIndicatorLocation(_x: number, _y: number): void {}

  setIndicatorVisibility(_visible: boolean): void {}

  setHighlightBackgroundColor(_color: number): void {}

  setHighlightForegroundColor(_color: number): void {}

  #focus(isFocused: boolean): void {
    const phone = currentPhone();
    const focused = phone.service(FocusedEditor);
    if (isFocused === (focused.editor === this)) return;
    for (const editor of [focused.editor, this]) {
      if (editor === null) continue;
      editor.#overlay.isFocused = isFocused && editor === this;
      editor.#overlay.editor.entry.commit();
      editor.#mounting.repaint();
    }
    focused.editor = isFocused ? this : null;
    if (isFocused) this.#overlay.editor.entry.begin();
    phone.service(OpenKeyboard).change(isFocused ? VirtualKeyboard.SYSTEM_KEYBOARD : null);
  }
}
