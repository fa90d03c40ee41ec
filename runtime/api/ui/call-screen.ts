import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Action } from './actions';
import { ScreenView } from './screen-view';
import type { ScreenKind } from './view';

const MESSAGE = 'Incoming call';

/** What the phone shows while a call keeps the midlet in the background. */
export class CallScreen extends ScreenView {
  readonly kind: ScreenKind = 'none';
  protected readonly contentHeight = 0;

  override get heading(): string {
    return '';
  }

  override actions(): Action[] {
    return [];
  }

  text(): string[] {
    return [MESSAGE];
  }

  protected layOut(): void {}

  protected drawContent(g: Graphics): void {
    const { colours, labelFont, monochrome, gap } = this.theme;
    const unit = this.height >> 4;
    const x = (this.viewport.width >> 1) - gap;
    const y = 6 * unit;
    g.setColor(monochrome ? colours.foreground : 0x22aa44);
    g.fillArc(x - 4 * unit, y - 4 * unit, 8 * unit, 8 * unit, 0, 360);
    // A handset: its body, screen and aerial.
    g.setColor(colours.background);
    g.fillRoundRect(x - 1.5 * unit, y - 2 * unit, 3 * unit, 5 * unit, unit, unit);
    g.fillRect(x + 0.5 * unit, y - 3 * unit, 0.6 * unit, 2 * unit);
    g.setColor(monochrome ? colours.foreground : 0x22aa44);
    g.fillRect(x - unit, y - 1.4 * unit, 2 * unit, 1.8 * unit);
    g.setColor(colours.foreground);
    g.setFont(labelFont);
    g.drawString(MESSAGE, x, y + 5 * unit, Graphics.TOP | Graphics.HCENTER);
  }
}
