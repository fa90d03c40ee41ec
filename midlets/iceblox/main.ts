import { System, Thread } from 'softkey/midp';
import { Spotlet } from 'softkey/palm';
import { TICK_MS } from './rules/world';
import { Launcher } from './screens/launcher';
import type { Screen } from './screens/screen';

/** Runs the loop, and hands the buttons and the pen to the screen that shows. */
export default class Iceblox extends Spotlet {
  screen: Screen | null = null;

  override startApp(): void {
    if (this.screen !== null) return;
    this.register(Spotlet.WANT_SYSTEM_KEYS);
    this.show(new Launcher((screen) => this.show(screen)));
    new Thread({ run: () => this.loop() }).start();
  }

  override pauseApp(): void {
    this.screen?.interrupt?.();
  }

  override destroyApp(): void {
    this.screen?.interrupt?.();
  }

  override keyDown(key: number): void {
    this.screen?.keyDown(key);
  }

  override penDown(x: number, y: number): void {
    this.screen?.penDown(x, y);
  }

  override penMove(x: number, y: number): void {
    this.screen?.penMove?.(x, y);
  }

  override penUp(x: number, y: number): void {
    this.screen?.penUp?.(x, y);
  }

  private show(screen: Screen): void {
    this.screen = screen;
    screen.enter();
  }

  private async loop(): Promise<void> {
    for (;;) {
      const began = System.currentTimeMillis();
      this.screen?.tick();
      await Thread.sleep(Math.max(1, TICK_MS - (System.currentTimeMillis() - began)));
    }
  }
}
