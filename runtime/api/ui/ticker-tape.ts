import type { Phone } from '#kernel';
import { Alarm } from './alarm';
import type { View } from './view';

const STEP_MS = 100;

/** Runs the ticker of the view on display. A ticker that screens share runs on from one to the next. */
export class TickerTape {
  readonly #alarm: Alarm;
  #view: View | null = null;
  #source: string | null = null;
  #text = '';
  #textWidth = 0;
  /** How far the text has come in from the right edge. */
  #travelled = 0;

  constructor(phone: Phone) {
    this.#alarm = new Alarm(phone, () => this.#step());
  }

  /** Draws the ticker of a view whose frame has one, and keeps it moving until the view is hidden. */
  draw(view: View): void {
    const { theme, regions, panel, ticker } = view;
    if (ticker === null || regions.ticker === 0) return;
    const { width } = panel.surface;
    const font = theme.smallFont;
    const source = view.tickerText;
    if (source !== this.#source) {
      this.#source = source;
      this.#text = source.replace(/[\r\n\t]+/g, ' ');
      this.#textWidth = font.stringWidth(this.#text);
      this.#travelled = width - theme.gap;
    }
    if (this.#travelled > width + this.#textWidth) this.#travelled = 0;
    const g = panel.pen({ x: 0, y: regions.header, width, height: regions.ticker });
    g.setColor(theme.colours.well);
    g.fillRect(0, 0, width, regions.ticker);
    g.setColor(theme.colours.border);
    g.fillRect(0, regions.ticker - 1, width, 1);
    g.setColor(theme.colours.label);
    g.setFont(font);
    g.drawString(this.#text, width - this.#travelled, 0, 0);
    this.#view = view;
    if (!this.#alarm.isSet) this.#alarm.set(STEP_MS);
  }

  #step(): void {
    const view = this.#view!;
    if (!view.isShown || view.regions.ticker === 0) return;
    this.#travelled += view.theme.gap + 1;
    this.draw(view);
    view.panel.touchUp();
  }
}
