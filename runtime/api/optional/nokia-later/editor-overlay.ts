import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { contains } from '#api/ui/box';
import type { CanvasOverlay } from '#api/ui/canvas-overlay';
import { isArrow } from '#api/ui/keypad';
import { TextEditor } from '#api/ui/text-editor';
import type { KeyPhase, PointerKind } from '#api/ui/view';
import { type Blocking, type KeyName, currentPhone } from '#kernel';
import type { Mounting } from './CanvasItem';

const ACTIONS = { contentChange: 1, caretMove: 4, traversePrevious: 8, traverseNext: 16 } as const;

/** The part of Nokia's TextEditor that the Canvas draws and passes input to. */
export class EditorOverlay implements CanvasOverlay {
  readonly editor: TextEditor;
  listener: ((actions: number) => Blocking<unknown>) | null = null;
  isFocused = false;
  isMultiline = false;
  isTouchEnabled = true;
  background = 0x00ffffff;
  foreground = 0xff000000 | 0;
  /** It lasts until the text or the caret changes. */
  selection: { readonly start: number; readonly end: number } | null = null;
  readonly #phone = currentPhone();
  #told: { readonly text: string; readonly caret: number };
  #hasPointer = false;

  constructor(
    private readonly mounting: Mounting,
    text: string | null,
    maxSize: number,
    constraints: number,
  ) {
    this.editor = new TextEditor(this.#phone, text, maxSize, constraints, () => this.changed());
    this.#told = { text: this.editor.content.value, caret: this.editor.content.caret };
  }

  get hasFocus(): boolean {
    return this.isFocused && this.mounting.isVisible;
  }

  /** Paints the editor again, and tells the listener what has changed. */
  changed(): void {
    const { value: text, caret } = this.editor.content;
    const actions =
      (text === this.#told.text ? 0 : ACTIONS.contentChange) |
      (caret === this.#told.caret ? 0 : ACTIONS.caretMove);
    this.#told = { text, caret };
    this.mounting.repaint();
    if (actions === 0) return;
    this.selection = null;
    this.#tell(actions);
  }

  draw(g: Graphics): void {
    const { box, isVisible } = this.mounting;
    if (!isVisible) return;
    contextOf(g).setColour(this.background);
    g.fillRect(box.x, box.y, box.width, box.height);
    this.editor.drawWithin(g, box, this.isFocused, this.foreground);
  }

  key(phase: KeyPhase, key: KeyName): void {
    const { editor } = this;
    if (phase === 'release' || key === 'FIRE') return;
    if (!isArrow(key)) {
      if (!this.#eraseSelection() || !editor.erasesWith(key)) editor.key(phase, key);
    } else if (!editor.moveCaret(key, this.mounting.box.width) && (key === 'UP' || key === 'DOWN')) {
      this.#tell(key === 'UP' ? ACTIONS.traversePrevious : ACTIONS.traverseNext);
    }
  }

  type(text: string): void {
    this.#eraseSelection();
    this.editor.type(this.isMultiline ? text : text.replaceAll('\n', ''));
  }

  pointer(kind: PointerKind, x: number, y: number): boolean {
    if (kind === 'down')
      this.#hasPointer = this.hasFocus && this.isTouchEnabled && contains(this.mounting.box, x, y);
    if (this.#hasPointer) this.placeCaret(x, y);
    return this.#hasPointer;
  }

  /** The coordinates are the parent's. */
  placeCaret(x: number, y: number): void {
    const { box } = this.mounting;
    this.editor.placeCaret(x - box.x, y - box.y + this.editor.scrollIn(box.width, box.height), box.width);
  }

  #eraseSelection(): boolean {
    const { selection } = this;
    return selection !== null && this.editor.content.edit(selection.start, selection.end, '');
  }

  #tell(actions: number): void {
    if (this.listener !== null) this.#phone.events.post(() => this.listener?.(actions));
  }
}
