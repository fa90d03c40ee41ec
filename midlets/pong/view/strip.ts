import { Graphics, Image } from 'softkey/midp';

/** Frames side by side in one image. MIDP 1.0 has no `drawRegion`, so a clip picks one out. */
export class Strip {
  readonly width: number;
  readonly height: number;
  private readonly image: Image;

  constructor(
    name: string,
    readonly frames = 1,
  ) {
    this.image = Image.createImage(name);
    this.width = (this.image.getWidth() / frames) | 0;
    this.height = this.image.getHeight();
  }

  /** Leaves the clip on the frame. */
  draw(g: Graphics, frame: number, x: number, y: number): void {
    g.setClip(x, y, this.width, this.height);
    g.drawImage(this.image, x - frame * this.width, y, Graphics.TOP | Graphics.LEFT);
  }

  drawCentred(g: Graphics, frame: number, x: number, y: number): void {
    this.draw(g, frame, x - (this.width >> 1), y - (this.height >> 1));
  }

  /** Fills a rectangle with copies of a frame, on a grid that starts at `originX`, `originY`. */
  tile(g: Graphics, frame: number, [left, top, width, height]: Box, originX = left, originY = top): void {
    for (let y = top - ((top - originY) % this.height); y < top + height; y += this.height) {
      for (let x = left - ((left - originX) % this.width); x < left + width; x += this.width) {
        g.setClip(left, top, width, height);
        g.clipRect(x, y, this.width, this.height);
        g.drawImage(this.image, x - frame * this.width, y, Graphics.TOP | Graphics.LEFT);
      }
    }
  }
}

export type Box = readonly [left: number, top: number, width: number, height: number];
