import { Display, MIDlet } from 'softkey/midp';
import { CourtCanvas } from './court-canvas';
import { Menu } from './menu';
import { Settings } from './settings';

export default class Pong extends MIDlet {
  private court: CourtCanvas | null = null;

  /** The phone calls this at launch, and again after a call. */
  startApp(): void {
    if (this.court !== null) return;
    const display = Display.getDisplay(this);
    const settings = new Settings();
    settings.load();
    this.court = new CourtCanvas(settings, display.isColor());
    const menu = new Menu(display, this.court, settings, () => this.notifyDestroyed());
    this.court.setCommandListener({ commandAction: () => menu.show() });
    display.setCurrent(this.court);
  }

  override destroyApp(): void {
    this.court?.keepHighScore();
  }
}
