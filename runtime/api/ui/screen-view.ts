import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Blocking, type KeyName, type Coroutine, pending } from '#kernel';
import { type Box, clamp } from './box';
import { type KeyPhase, type PointerKind, View } from './view';

const { abs, max, min, round } = Math;

/** How far the pointer may stray before a tap becomes a drag. */
const TAP_SLACK = 5;

/** A screen that the system draws: content of some height, which scrolls behind a viewport. */
export abstract class ScreenView extends View {
  /** The content's coordinate at the top of the viewport. */
  protected scroll = 0;
  #touch: { y: number; scroll: number; mode: 'tap' | 'drag' | 'bar' } | null = null;

  /** The content's width, which leaves a margin at the left and the scroll bar at the right. */
  override get width(): number {
    return this.viewport.width - 2 * this.theme.gap - this.theme.scrollBar;
  }

  /** In screen coordinates. */
  protected get viewport(): Box {
    return this.regions.area;
  }

  /** Valid after `layOut`. */
  protected abstract get contentHeight(): number;

  /** How far a key scrolls: most of a page would lose the reader's place, and one line is tedious. */
  protected get scrollStep(): number {
    const line = this.phone.profile.fonts.medium;
    return line * max(1, (this.viewport.height / line / 2) | 0);
  }

  key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    if (phase === 'release') return;
    if (key === 'UP') this.scrollBy(-this.scrollStep);
    if (key === 'DOWN') this.scrollBy(this.scrollStep);
  }

  pointer(kind: PointerKind, areaX: number, areaY: number): Blocking<unknown> {
    const { viewport, contentHeight } = this;
    const x = areaX + this.regions.area.x - viewport.x;
    const y = areaY + this.regions.area.y - viewport.y;
    if (kind === 'down') {
      const onBar = contentHeight > viewport.height && x >= viewport.width - this.theme.scrollBar;
      this.#touch = { y, scroll: this.scroll, mode: onBar ? 'bar' : 'tap' };
    }
    const touch = this.#touch;
    if (touch === null) return;
    if (touch.mode === 'tap' && abs(y - touch.y) > TAP_SLACK) touch.mode = 'drag';
    if (touch.mode === 'drag') this.scrollBy(touch.scroll + touch.y - y - this.scroll);
    else if (touch.mode === 'bar') {
      this.scrollBy(round((y * contentHeight) / viewport.height - viewport.height / 2) - this.scroll);
    } else if (kind === 'up') return this.tap(x - this.theme.gap, y + this.scroll);
  }

  /** The coordinates are the content's. */
  protected tap(_x: number, _y: number): Blocking<unknown> {
    return undefined;
  }

  /** Brings the layout up to date, and scrolls to what must be in sight. */
  protected abstract layOut(): Blocking<void>;

  /** `g` is translated to the content's coordinates. */
  protected abstract drawContent(g: Graphics): Blocking<void>;

  protected scrollBy(distance: number): void {
    const from = this.scroll;
    this.scroll += distance;
    this.limitScroll();
    if (this.scroll !== from) this.changed();
  }

  protected limitScroll(): void {
    this.scroll = clamp(this.scroll, 0, this.contentHeight - this.viewport.height);
  }

  /** Scrolls as little as will show a span of the content, or at least its top. */
  protected reveal(top: number, bottom: number): void {
    this.scroll = min(top, max(this.scroll, bottom - this.viewport.height));
  }

  protected *draw(): Coroutine<void> {
    yield* pending(this.layOut());
    this.limitScroll();
    this.drawSurround();
    const { viewport, theme } = this;
    const g = this.panel.pen(viewport);
    g.setColor(theme.colours.background);
    g.fillRect(0, 0, viewport.width, viewport.height);
    if (this.contentHeight > viewport.height) this.#drawScrollBar(g);
    g.translate(theme.gap, -this.scroll);
    yield* pending(this.drawContent(g));
    this.present();
  }

  protected present(): void {
    this.panel.present();
  }

  /** Draws all that lies outside the viewport. */
  protected drawSurround(): void {
    this.drawChrome();
  }

  #drawScrollBar(g: Graphics): void {
    const { width, height } = this.viewport;
    const { scrollBar, colours, monochrome, gap } = this.theme;
    const left = width - scrollBar;
    const length = max(3 * gap, round((height * height) / this.contentHeight));
    const top = round(((height - length) * this.scroll) / (this.contentHeight - height));
    g.setColor(monochrome ? colours.border : colours.well);
    if (monochrome) g.fillRect(left + (scrollBar >> 1), 0, 1, height);
    else g.fillRect(left, 0, scrollBar, height);
    g.setColor(colours.faint);
    g.fillRect(left + (monochrome ? 1 : 0), top, scrollBar - (monochrome ? 1 : 0), length);
  }
}
