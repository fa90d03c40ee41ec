import { Choice } from '#api/javax/microedition/lcdui/Choice';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Choices, Element } from './choices';
import { type Span, spanAt } from './spans';
import { crop, wrap } from './text-lines';
import type { Theme } from './theme';

const { max, min } = Math;

interface Row extends Span {
  readonly lines: readonly string[];
  /** Where the text begins, after the mark and the image. */
  readonly indent: number;
}

/** Lays out and draws the elements of a choice, one below another. */
export class ChoiceRows {
  readonly rows: Row[] = [];
  #width = 0;

  constructor(
    private readonly choices: Choices,
    private readonly theme: Theme,
  ) {}

  get height(): number {
    return this.rows.at(-1)?.bottom ?? 0;
  }

  /** The room that a radio button or a check box takes. */
  get #markWidth(): number {
    const { type } = this.choices;
    return type === Choice.EXCLUSIVE || type === Choice.MULTIPLE ? this.#markSize + this.theme.gap + 1 : 0;
  }

  get #markSize(): number {
    return max(9, (this.theme.font.getHeight() * 0.65) | 1);
  }

  /** Forgets the layout from one element on. */
  invalidate(from: number): void {
    if (from < this.rows.length) this.rows.length = from;
  }

  /** The width at which no element wraps, or `limit` if that is less. */
  naturalWidth(limit: number): number {
    let width = 0;
    for (const element of this.choices.elements) {
      const font = element.font ?? this.theme.font;
      width = max(width, this.#indentOf(element, limit) + font.stringWidth(element.text) + this.theme.gap);
      if (width >= limit) return limit;
    }
    return width;
  }

  layOut(width: number): void {
    if (width !== this.#width) this.invalidate(0);
    this.#width = width;
    const { elements, fitPolicy } = this.choices;
    const { rows, theme } = this;
    while (rows.length < elements.length) {
      const element = elements[rows.length];
      const font = element.font ?? theme.font;
      const indent = this.#indentOf(element, width);
      const lines =
        fitPolicy === Choice.TEXT_WRAP_OFF
          ? [crop(element.text, font, width - indent)]
          : wrap(element.text.trimEnd(), font, width - indent).map((line) => line.text);
      const height = max(lines.length * font.getHeight(), element.snapshot?.copy.getHeight() ?? 0);
      const top = this.height;
      rows.push({ top, bottom: top + height + (theme.gap & ~1), lines, indent });
    }
  }

  /** Draws the rows that the clip shows, with the first at the origin. `bleed` widens the highlight. */
  draw(g: Graphics, highlighted: boolean, bleed: number): void {
    const { choices, rows, theme } = this;
    const { colours } = theme;
    const end = g.getClipY() + g.getClipHeight();
    for (let index = spanAt(rows, g.getClipY()); index < rows.length && rows[index].top < end; index++) {
      const { top, bottom, lines, indent } = rows[index];
      const { snapshot, font: ownFont } = choices.elements[index];
      const font = ownFont ?? theme.font;
      const active = highlighted && index === choices.cursor;
      if (active) {
        g.setColor(colours.highlight);
        g.fillRect(-bleed, top, this.#width + 2 * bleed, bottom - top);
      }
      const textTop = (top + bottom - lines.length * font.getHeight()) >> 1;
      if (snapshot !== null) {
        const { copy } = snapshot;
        const width = indent - this.#markWidth - theme.gap;
        const y = max(top, textTop + ((font.getHeight() - copy.getHeight()) >> 1));
        if (width > 0) g.drawRegion(copy, 0, 0, width, copy.getHeight(), 0, this.#markWidth, y, 0);
      }
      g.setColor(active ? colours.onHighlight : colours.foreground);
      g.setFont(font);
      lines.forEach((line, number) => g.drawString(line, indent, textTop + number * font.getHeight(), 0));
      if (this.#markWidth === 0) continue;
      g.setColor(active ? colours.onHighlight : colours.label);
      this.#drawMark(g, textTop + ((font.getHeight() - this.#markSize) >> 1), choices.isSelected(index));
    }
  }

  #indentOf({ snapshot }: Element, width: number): number {
    return this.#markWidth + (snapshot ? min(snapshot.copy.getWidth(), width >> 1) + this.theme.gap : 0);
  }

  #drawMark(g: Graphics, y: number, selected: boolean): void {
    const size = this.#markSize;
    if (this.choices.type === Choice.EXCLUSIVE) {
      g.drawArc(0, y, size - 1, size - 1, 0, 360);
      const inset = size > 9 ? 3 : 2;
      if (selected) g.fillArc(inset, y + inset, size - 2 * inset, size - 2 * inset, 0, 360);
      return;
    }
    g.drawRect(0, y, size - 1, size - 1);
    if (!selected) return;
    const arm = (size - 4) / 3;
    const knee = 2 + (arm | 0);
    for (const foot of [y + size - 3, y + size - 4]) {
      g.drawLine(2, foot - (arm | 0), knee, foot);
      g.drawLine(knee, foot, size - 3, foot - (size - 3 - knee));
    }
  }
}
