import { Display, MIDlet } from 'softkey/midp';
import { SpaceCanvas } from './space-canvas';

export default class DeepSpace extends MIDlet {
  #canvas: SpaceCanvas | null = null;

  startApp(): void {
    if (this.#canvas !== null) return;
    this.#canvas = new SpaceCanvas(() => this.notifyDestroyed());
    Display.getDisplay(this).setCurrent(this.#canvas);
  }

  override destroyApp(): void {
    this.#canvas?.saveHighScore();
  }
}
