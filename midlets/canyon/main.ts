import { Display, MIDlet } from 'softkey/midp';
import { CanyonCanvas } from './canyon-canvas';

export default class CanyonRun extends MIDlet {
  private canvas: CanyonCanvas | null = null;

  /** The phone calls this at launch, and again after a call. */
  startApp(): void {
    this.canvas ??= new CanyonCanvas(() => this.notifyDestroyed());
    Display.getDisplay(this).setCurrent(this.canvas);
  }

  override destroyApp(): void {
    this.canvas?.keepBest();
  }
}
