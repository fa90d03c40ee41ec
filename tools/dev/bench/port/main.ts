import { Canvas, Display, type Graphics, MIDlet, Thread } from 'softkey/midp';
import { LogicScene } from './logic';
import { PixelsScene } from './pixels';
import type { Scene } from './scene';
import { SpritesScene } from './sprites';

class SceneCanvas extends Canvas {
  scene: Scene | null = null;

  paint(g: Graphics): void {
    this.scene?.draw(g);
  }
}

function bench(
  name: string,
  frames: number,
  Type: new (width: number, height: number) => Scene,
): new () => MIDlet {
  return class extends MIDlet {
    async startApp(): Promise<void> {
      const canvas = new SceneCanvas();
      canvas.setFullScreenMode(true);
      Display.getDisplay(this).setCurrent(canvas);
      while (!canvas.isShown()) await Thread.sleep(1);
      const scene = (canvas.scene = new Type(canvas.getWidth(), canvas.getHeight()));
      while (scene.frame < frames) {
        scene.update();
        scene.frame++;
        canvas.repaint();
        await canvas.serviceRepaints();
      }
      console.log('done', name, frames, scene.checksum());
      this.notifyDestroyed();
    }
  };
}

export const Sprites = bench('sprites', 8000, SpritesScene);
export const Pixels = bench('pixels', 20_000, PixelsScene);
export const Logic = bench('logic', 18_000, LogicScene);
