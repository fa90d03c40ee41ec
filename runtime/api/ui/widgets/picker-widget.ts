import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Action, systemAction } from '../actions';
import { crop } from '../text-lines';
import type { View } from '../view';
import { Widget } from './widget';

/** A box that shows a value, and opens a system screen to change it. */
export abstract class PickerWidget extends Widget {
  protected abstract get value(): string;

  override get standsAlone(): boolean {
    return true;
  }

  override get isFocusable(): boolean {
    return true;
  }

  override text(): string[] {
    return [...super.text(), this.value];
  }

  override primary(): Action | null {
    return systemAction('Change', Command.OK, () => this.container?.stage.setOverlay(this.open()));
  }

  protected abstract open(): View;

  protected naturalWidth(): number {
    return this.theme.contentWidth;
  }

  protected override leastWidth(): number {
    return 3 * this.theme.strip;
  }

  protected heightAt(): number {
    return this.theme.font.getHeight() + 4;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    const { colours, font, gap } = this.theme;
    this.drawBorder(g, width, height, focused);
    const size = gap + 1;
    const x = width - 2 * size - 1;
    for (let line = 0; line < size; line++) {
      g.fillRect(x - size + 1 + line, ((height - size) >> 1) + line, 2 * (size - line) - 1, 1);
    }
    const left = this.drawIcon(g, gap + 1, height);
    g.setColor(colours.foreground);
    g.setFont(font);
    g.drawString(crop(this.value, font, x - size - left), left, (height - font.getHeight()) >> 1, 0);
  }

  /** Draws what comes before the value, and returns where that ends. */
  protected drawIcon(_g: Graphics, x: number, _height: number): number {
    return x;
  }
}
