import { Canvas, type Graphics, Timer } from 'softkey/midp';
import type { Sounds } from './sounds';
import { Task } from './task';
import { Layout } from './view/layout';
import { loadZoomed } from './view/zoom';

const SPLASH_MS = 5000;

/** The title picture, which gives way after 5 s or at any key. */
export class Splash extends Canvas {
  private readonly layout = new Layout(this);
  private readonly picture = loadZoomed('/splash.png', this.layout.zoom);
  private timer: Timer | null = new Timer();

  constructor(
    private readonly sounds: Sounds,
    private readonly done: () => void,
  ) {
    super();
    this.timer?.schedule(new Task(() => this.dismiss()), SPLASH_MS);
    sounds.play('theme');
  }

  paint(g: Graphics): void {
    this.layout.draw(g, this.picture);
  }

  override keyPressed(): void {
    this.dismiss();
  }

  override pointerPressed(): void {
    this.dismiss();
  }

  override hideNotify(): void {
    this.sounds.stop();
  }

  private dismiss(): void {
    if (this.timer === null) return;
    this.timer.cancel();
    this.timer = null;
    this.done();
  }
}
