import { optionalText } from '#api/ui/checks';
import { traceWith } from '#kernel';
import { handBack } from '#api/java/lang/kept-text';
import { declareFacts } from '#api/member-facts';
import { TextBoxView } from '#api/ui/text-box-view';
import type { TextContent } from '#api/ui/text-content';
import { Screen } from './Screen';

/** A screen on which the user edits one text. It takes the constraints of `TextField`. */
export class TextBox extends Screen {
  readonly #content: TextContent;

  static {
    traceWith(this, (self, visit) => (visit(self.#content.kept), 0));
  }

  constructor(title: string | null, text: string | null, maxSize: number, constraints: number) {
    const view = new TextBoxView(text, maxSize, constraints);
    super(view);
    super.setTitle(title);
    this.#content = view.editor.content;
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

declareFacts(TextBox, { keepsStrings: ['<init>', 'setString'] });
