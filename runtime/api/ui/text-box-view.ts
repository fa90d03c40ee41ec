import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { KeyName } from '#kernel';
import type { Action } from './actions';
import { isArrow } from './keypad';
import { ScreenView } from './screen-view';
import { TextEditor } from './text-editor';
import type { KeyPhase, ScreenKind } from './view';

/** A TextBox. */
export class TextBoxView extends ScreenView {
  readonly kind: ScreenKind = 'textbox';
  readonly editor: TextEditor;
  #caretMoved = true;

  constructor(text: string | null, maxSize: number, constraints: number) {
    super();
    this.editor = new TextEditor(this.phone, text, maxSize, constraints, () => {
      this.#caretMoved = true;
      this.changed();
    });
  }

  override get acceptsText(): boolean {
    return this.editor.content.isEditable;
  }

  override get note(): string {
    return this.editor.note;
  }

  protected get contentHeight(): number {
    return this.editor.heightAt(this.width) + 2 * this.theme.gap;
  }

  override actions(): Action[] {
    return [...super.actions(), ...this.editor.aids(() => this.type('\b'))];
  }

  override primary(): Action | null {
    return this.actions().find((action) => action.type === Command.OK) ?? null;
  }

  override claims(key: KeyName): boolean {
    return this.editor.erasesWith(key);
  }

  override key(phase: KeyPhase, key: KeyName): void {
    if (!this.acceptsText) void super.key(phase, key);
    else if (!isArrow(key)) this.editor.key(phase, key);
    else if (phase !== 'release') this.editor.moveCaret(key, this.width);
  }

  override type(text: string): void {
    this.editor.type(text);
  }

  text(): string[] {
    const { displayed } = this.editor;
    return displayed === '' ? [] : [displayed];
  }

  override leave(): void {
    this.editor.entry.commit();
  }

  protected override shown(uncovered: boolean): void {
    if (!uncovered) this.editor.entry.begin();
  }

  protected override tap(x: number, y: number): void {
    this.editor.placeCaret(x, y - this.theme.gap, this.width);
  }

  protected layOut(): void {
    if (!this.#caretMoved || !this.acceptsText) return;
    this.#caretMoved = false;
    const { top, bottom } = this.editor.caretPlace(this.width);
    this.reveal(top, bottom + 2 * this.theme.gap);
  }

  protected drawContent(g: Graphics): void {
    g.translate(0, this.theme.gap);
    this.editor.draw(g, this.width, true);
  }
}
