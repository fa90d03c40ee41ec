import type { Graphics } from 'softkey/midp';
import { Scene, sin } from './scene';

function level(angle: number): number {
  return 128 + ((sin(angle) * 127) >> 16);
}

export class PixelsScene extends Scene {
  private readonly wave = new Int32Array(256).map((_, i) => level(i) / 2);
  private readonly palette = new Int32Array(256).map(
    (_, i) => 0xff000000 | (level(i) << 16) | (level(i + 85) << 8) | level(i + 170),
  );
  private readonly rgb = new Int32Array(this.width * this.height);

  update(): void {
    const time = this.frame;
    let index = 0;
    for (let y = 0; y < this.height; y++) {
      const row = this.wave[(y * 2 + time) & 255];
      for (let x = 0; x < this.width; x++) {
        const sum = row + this.wave[(x + time * 3) & 255] + this.wave[(x + y + row - time) & 255];
        this.rgb[index++] = this.palette[sum & 255];
      }
    }
    for (let i = 0; i < 32; i++) this.mix(this.rgb[i * this.width + ((i + time) & 31)]);
  }

  override draw(g: Graphics): void {
    g.drawRGB(this.rgb, 0, this.width, 0, 0, this.width, this.height, false);
  }
}
