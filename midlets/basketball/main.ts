import { Display, MIDlet } from 'softkey/midp';
import { Menu } from './menu';
import { Pocket } from './pocket';
import { Sounds } from './sounds';
import { Splash } from './splash';

export default class Basketball extends MIDlet {
  private pocket: Pocket | null = null;

  /** The phone calls this at launch, and again after a call. */
  startApp(): void {
    if (this.pocket !== null) return;
    const display = Display.getDisplay(this);
    const sounds = new Sounds();
    this.pocket = new Pocket();
    const menu = new Menu(display, this.pocket, sounds, () => this.notifyDestroyed());
    display.setCurrent(new Splash(sounds, () => menu.show()));
    this.pocket.load();
  }

  override destroyApp(): void {
    if (this.pocket?.unfinished) this.pocket.save();
  }
}
