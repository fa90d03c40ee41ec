import { Font } from '#api/javax/microedition/lcdui/Font';
import { createGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { displayedPixels } from '#gfx/frame';
import { Surface } from '#gfx/surface';
import { type Host, Kernel, Phone, type Profile } from '#kernel';
import type { Picture } from '../session/report';

const FRAME = { width: 240, height: 320 };
const GAP = 8;
const CAPTION = 24;
const COLUMNS = 4;

export interface SheetEntry {
  readonly caption: string;
  readonly failed: boolean;
  readonly pictures: readonly Picture[];
}

function fitted({ width, height, pixels }: Picture): Picture {
  const scale = Math.max(1, width / FRAME.width, height / FRAME.height);
  const [across, down] = [Math.floor(width / scale), Math.floor(height / scale)];
  const sample = (_: unknown, at: number): number =>
    pixels[Math.floor(Math.floor(at / across) * scale) * width + Math.floor((at % across) * scale)];
  return { width: across, height: down, pixels: Int32Array.from({ length: across * down }, sample) };
}

/** Lays out up to two pictures for each entry, under its caption. It draws as a phone does, in the fonts of `profile`. */
export function contactSheet(entries: readonly SheetEntry[], profile: Profile, host: Host): Picture {
  const cell = { width: FRAME.width * 2 + GAP * 3, height: FRAME.height + CAPTION + GAP };
  const [width, height] = [
    cell.width * Math.min(COLUMNS, entries.length),
    cell.height * Math.ceil(entries.length / COLUMNS),
  ];
  const surface = new Surface(width, height, 24);
  const kernel = new Kernel(0, 0);
  const phone = new Phone(kernel, {
    profile,
    host,
    suite: { attributes: new Map(), files: new Map(), signer: null, trusted: false },
  });
  phone.post(() => {
    const g = createGraphics(surface, phone);
    g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_SMALL));
    entries.forEach(({ caption, failed, pictures }, index) => {
      const [x, y] = [(index % COLUMNS) * cell.width, Math.floor(index / COLUMNS) * cell.height];
      g.setClip(x, y, cell.width - 2, cell.height - 2);
      g.setColor(failed ? 0x801818 : 0x404040);
      g.fillRect(x, y, cell.width, cell.height);
      g.setColor(0xffffff);
      g.drawString(caption, x + GAP, y + 3, 0);
      pictures.map(fitted).forEach((picture, at) => {
        const left = x + GAP + at * (FRAME.width + GAP);
        g.drawRGB(picture.pixels, 0, picture.width, left, y + CAPTION, picture.width, picture.height, false);
      });
    });
  });
  kernel.run(1);
  return { width, height, pixels: displayedPixels(surface, { bits: 24 }) };
}
