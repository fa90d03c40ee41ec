import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Blocking, andThen } from '#kernel';
import { Alarm } from '../alarm';
import { clamp } from '../box';
import type { Arrow } from '../keypad';
import type { PointerKind } from '../view';
import { Widget } from './widget';

const { ceil, max, round } = Math;

export const INDEFINITE = -1;
export const CONTINUOUS_RUNNING = 2;
export const INCREMENTAL_UPDATING = 3;

const ANIMATION_MS = 200;
/** The blocks of an indefinite gauge, of which every fourth is lit. */
const BLOCKS = 12;
/** A held key crosses the range in about this many steps. */
const FAST_STEPS = 25;

/** A slider, a progress bar or an activity indicator. */
export class GaugeWidget extends Widget {
  maxValue = 1;
  value = 0;
  /** How far an indefinite gauge has moved. */
  phase = 0;
  readonly #animation = new Alarm(this.phone, () => {
    this.phase++;
    this.changed();
  });

  constructor(readonly isInteractive: boolean) {
    super();
  }

  override get standsAlone(): boolean {
    return true;
  }

  override get isFocusable(): boolean {
    return this.isInteractive || super.isFocusable;
  }

  override get takesDrags(): boolean {
    return this.isInteractive;
  }

  override text(): string[] {
    return this.isInteractive ? [...super.text(), String(this.value)] : super.text();
  }

  override move(arrow: Arrow, repeated: boolean): Blocking<boolean> {
    if (!this.isInteractive || arrow === 'UP' || arrow === 'DOWN') return false;
    const step = repeated ? ceil(this.maxValue / FAST_STEPS) : 1;
    return andThen(this.#slideTo(this.value + (arrow === 'LEFT' ? -step : step)), () => true);
  }

  override pointer(kind: PointerKind, x: number, y: number): Blocking<unknown> {
    if (!this.isInteractive) return super.pointer(kind, x, y);
    const knob = this.#knob;
    return this.#slideTo(
      round(((x - knob / 2) * this.maxValue) / max(1, this.#track(this.box.width) - knob)),
    );
  }

  protected naturalWidth(): number {
    return this.theme.contentWidth;
  }

  protected override leastWidth(): number {
    return 2 * this.theme.strip;
  }

  protected heightAt(): number {
    return this.isInteractive ? this.theme.smallFont.getHeight() : 2 * this.theme.gap + 4;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    if (this.isInteractive) return this.#drawSlider(g, width, height, focused);
    this.drawBorder(g, width, height, focused);
    g.setColor(this.theme.colours.highlight);
    const room = width - 4;
    if (this.maxValue !== INDEFINITE) {
      return g.fillRect(2, 2, round((room * this.value) / this.maxValue), height - 4);
    }
    if (this.value < CONTINUOUS_RUNNING) return;
    for (let block = this.phase % 4; block < BLOCKS; block += 4) {
      g.fillRect(2 + (block * room) / BLOCKS, 2, room / BLOCKS, height - 4);
    }
    // Only drawing sets the alarm, so a gauge that is out of sight costs nothing.
    if (this.value === CONTINUOUS_RUNNING && !this.#animation.isSet) this.#animation.set(ANIMATION_MS);
  }

  get #knob(): number {
    return 2 * this.theme.gap + 5;
  }

  /** The slider's length, beside the room for its number. */
  #track(width: number): number {
    return width - this.theme.smallFont.stringWidth(String(this.maxValue)) - this.theme.gap - 1;
  }

  #drawSlider(g: Graphics, width: number, height: number, focused: boolean): void {
    const { colours, smallFont } = this.theme;
    const knob = this.#knob;
    const track = this.#track(width);
    const x = round(((track - knob) * this.value) / this.maxValue);
    const middle = height >> 1;
    g.setColor(colours.border);
    g.fillRect(0, middle, track, 1);
    g.setColor(colours.highlight);
    g.fillRect(0, middle - 1, x, 3);
    g.setColor(focused ? colours.highlight : colours.background);
    g.fillArc(x, middle - (knob >> 1), knob, knob, 0, 360);
    g.setColor(colours.highlight);
    g.drawArc(x, middle - (knob >> 1), knob - 1, knob - 1, 0, 360);
    g.setColor(colours.foreground);
    g.setFont(smallFont);
    g.drawString(
      String(this.value),
      width,
      middle - (smallFont.getHeight() >> 1),
      Graphics.TOP | Graphics.RIGHT,
    );
  }

  #slideTo(value: number): Blocking<unknown> {
    const from = this.value;
    this.value = clamp(value, 0, this.maxValue);
    if (this.value === from) return;
    this.changed();
    return this.edited();
  }
}
