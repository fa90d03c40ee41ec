import { optionalText } from '#api/ui/checks';
import { traceWith } from '#kernel';
import { handBack } from '#api/java/lang/kept-text';
import { declareFacts } from '#api/member-facts';
import * as input from '#api/ui/text-content';
import type { TextEditor } from '#api/ui/text-editor';
import { TextWidget } from '#api/ui/widgets/text-widget';
import { Item } from './Item';

export let editorOf: (field: TextField) => TextEditor;

/** Text that the user can edit in a Form. Its constraints say what may be entered. */
export class TextField extends Item {
  static readonly ANY = input.ANY;
  static readonly EMAILADDR = input.EMAILADDR;
  static readonly NUMERIC = input.NUMERIC;
  static readonly PHONENUMBER = input.PHONENUMBER;
  static readonly URL = input.URL;
  static readonly DECIMAL = input.DECIMAL;
  static readonly CONSTRAINT_MASK = input.CONSTRAINT_MASK;
  static readonly PASSWORD = input.PASSWORD;
  static readonly UNEDITABLE = input.UNEDITABLE;
  static readonly SENSITIVE = input.SENSITIVE;
  static readonly NON_PREDICTIVE = input.NON_PREDICTIVE;
  static readonly INITIAL_CAPS_WORD = input.INITIAL_CAPS_WORD;
  static readonly INITIAL_CAPS_SENTENCE = input.INITIAL_CAPS_SENTENCE;

  readonly #editor: TextEditor;
  readonly #content: input.TextContent;

  static {
    editorOf = (field) => field.#editor;
    traceWith(this, (self, visit) => (visit(self.#content.kept), 0));
  }

  constructor(label: string | null, text: string | null, maxSize: number, constraints: number) {
    const widget = new TextWidget(text, maxSize, constraints);
    super(widget, label);
    this.#editor = widget.editor;
    this.#content = widget.editor.content;
  }

  getString(): string {
    return handBack(this.#content.kept);
  }

  setString(text: string | null): void {
    this.#content.setString(text);
  }

  /** Copies the text to the start of `data`, and returns its length. */
  getChars(data: Uint16Array): number {
    return this.#content.getChars(data);
  }

  setChars(data: Uint16Array | null, offset: number, length: number): void {
    this.#content.setChars(data, offset, length);
  }

  insert(src: string, position: number): void;
  insert(data: Uint16Array, offset: number, length: number, position: number): void;
  insert(source: string | Uint16Array, second: number, length?: number, position?: number): void {
    this.#content.insert(source, second, length, position);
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

  getCaretPosition(): number {
    return this.#content.caretPosition;
  }

  getConstraints(): number {
    return this.#content.constraints;
  }

  /** Text that does not meet the new constraints is cleared. */
  setConstraints(constraints: number): void {
    this.#content.setConstraints(constraints);
  }

  setInitialInputMode(characterSubset: string | null): void {
    this.#content.inputMode = optionalText(characterSubset);
  }
}

declareFacts(TextField, { keepsStrings: ['<init>', 'setString'] });
