import type { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Line, widest, wrap } from '../text-lines';
import { BUTTON, HYPERLINK } from './directives';
import { Widget } from './widget';

/** A StringItem. It flows with its neighbours as a paragraph, unless it is a button or has a locked size. */
export class StringWidget extends Widget {
  string: string | null = null;
  ownFont: Font | null = null;

  constructor(readonly appearance: number) {
    super();
  }

  get font(): Font {
    return this.ownFont ?? this.theme.font;
  }

  get isLocked(): boolean {
    return this.lockedWidth >= 0 || this.lockedHeight >= 0;
  }

  get flows(): boolean {
    return this.appearance !== BUTTON && !this.isLocked;
  }

  override get standsAlone(): boolean {
    return Boolean(this.label);
  }

  override get margin(): number {
    return this.flows ? 0 : super.margin;
  }

  /** The label as it begins a paragraph. */
  get lead(): string {
    const label = this.label ?? '';
    return label === '' || /\s$/.test(label) || !/^\S/.test(this.string ?? '') ? label : `${label} `;
  }

  get #inset(): number {
    return this.appearance === BUTTON ? this.theme.gap : 0;
  }

  override text(): string[] {
    const text = this.lead + (this.string ?? '');
    return text.trim() === '' ? [] : [text];
  }

  override names(): string[] {
    return this.isFocusable ? [this.string ?? '', this.label ?? '', ...this.text()] : [];
  }

  /** Draws one line of its paragraph. */
  drawRun(g: Graphics, text: string, isLabel: boolean, x: number, y: number, focused: boolean): void {
    const { colours, labelFont } = this.theme;
    const font = isLabel ? labelFont : this.font;
    const isLink = !isLabel && (this.appearance === HYPERLINK || this.isFocusable);
    if (focused) {
      g.setColor(colours.highlight);
      g.fillRect(x - 1, y, font.stringWidth(text) + 2, font.getHeight());
    }
    g.setColor(
      focused ? colours.onHighlight : isLabel ? colours.label : isLink ? colours.link : colours.foreground,
    );
    g.setFont(font);
    // A label stands on the baseline of the text that follows it.
    const descentOf = (each: Font): number => each.getHeight() - each.getBaselinePosition();
    g.drawString(text, x, y - (isLabel ? Math.max(0, descentOf(this.font) - descentOf(font)) : 0), 0);
    if (isLink) g.fillRect(x, y + font.getBaselinePosition() + 1, font.stringWidth(text.trimEnd()), 1);
  }

  protected naturalWidth(): number {
    return widest(this.#lines(this.theme.contentWidth)) + 4 * this.#inset;
  }

  protected override leastWidth(): number {
    return Math.min(this.naturalWidth(), this.font.getHeight() + 4 * this.#inset);
  }

  protected heightAt(width: number): number {
    return this.#lines(width).length * this.font.getHeight() + this.#inset;
  }

  protected override leastHeight(): number {
    return (this.string ? this.font.getHeight() : 0) + this.#inset;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    const { colours, gap } = this.theme;
    const lines = this.#lines(width);
    const step = this.font.getHeight();
    if (this.appearance !== BUTTON) {
      return lines.forEach(({ text }, line) => this.drawRun(g, text, false, 0, line * step, focused));
    }
    g.setColor(focused ? colours.highlight : colours.well);
    g.fillRoundRect(1, 0, width - 2, height, 2 * gap, 2 * gap);
    g.setColor(focused ? colours.highlight : colours.border);
    g.drawRoundRect(1, 0, width - 3, height - 1, 2 * gap, 2 * gap);
    g.setColor(focused ? colours.onHighlight : colours.foreground);
    g.setFont(this.font);
    const top = Math.max(0, height - lines.length * step) >> 1;
    lines.forEach(({ text }, line) =>
      g.drawString(text, width >> 1, top + line * step, Graphics.TOP | Graphics.HCENTER),
    );
  }

  #lines(width: number): Line[] {
    return this.string ? wrap(this.string, this.font, width - 4 * this.#inset) : [];
  }
}
