import { PNG } from 'pngjs';

const { floor, max, min, round } = Math;

/** 0xRRGGBB is opaque, `rgba` makes a translucent colour, and null is clear. */
export type Colour = number | null;

/** The colour of each character in rows of pixel art. A dot is clear. */
export type Palette = Readonly<Record<string, number>>;

/** `opacity` is from 0 to 1. The top byte of a colour is its transparency, so a plain 0xRRGGBB is opaque. */
export function rgba(rgb: number, opacity: number): Colour {
  return opacity <= 0 ? null : (rgb & 0xffffff) | (round((1 - min(1, opacity)) * 255) << 24);
}

/** The colour `part` of the way from one to another. */
export function mix(from: number, to: number, part: number): number {
  const channel = (shift: number): number =>
    round(((from >> shift) & 255) * (1 - part) + ((to >> shift) & 255) * part) << shift;
  return channel(16) | channel(8) | channel(0);
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** The shade of a ramp for a `level` from 0 to 1, with an ordered dither between neighbouring shades. */
export function dither<Shade>(ramp: readonly Shade[], level: number, x: number, y: number): Shade {
  const index = floor(level * (ramp.length - 1) + (BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16);
  return ramp[max(0, min(ramp.length - 1, index))];
}

/** A bitmap. Every operation gives a new one. */
export class Picture {
  readonly #pixels: Colour[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
    colourAt: (x: number, y: number) => Colour = () => null,
  ) {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.#pixels.push(colourAt(x, y));
  }

  /** Pixel art, one character a pixel. Rows are separated by white space, and must be equally long. */
  static fromRows(text: string, palette: Palette): Picture {
    const rows = text.trim().split(/\s+/);
    const ragged = rows.find((row) => row.length !== rows[0].length);
    if (ragged) throw new Error(`The row ${ragged} is not ${rows[0].length} long`);
    return new Picture(rows[0].length, rows.length, (x, y) => {
      const character = rows[y][x];
      if (character !== '.' && !(character in palette))
        throw new Error(`No colour for ${character} in ${rows[y]}`);
      return palette[character] ?? null;
    });
  }

  /** Frames side by side, as `Sprite` and `drawRegion` want them. Each is centred in a cell of the largest size. */
  static strip(frames: readonly Picture[]): Picture {
    const width = max(...frames.map((frame) => frame.width));
    const height = max(...frames.map((frame) => frame.height));
    const cells = frames.map((frame) => frame.centredIn(width, height));
    return new Picture(width * frames.length, height, (x, y) => cells[floor(x / width)].at(x % width, y));
  }

  /** Clear outside the picture. */
  at(x: number, y: number): Colour {
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? null : this.#pixels[y * this.width + x];
  }

  /** Changes each pixel that is not clear. */
  map(change: (colour: number, x: number, y: number) => Colour): Picture {
    return new Picture(this.width, this.height, (x, y) => {
      const colour = this.at(x, y);
      return colour === null ? null : change(colour, x, y);
    });
  }

  /** With another picture on top, whose pixels replace those below unless they are clear. */
  with(top: Picture, left = 0, down = 0): Picture {
    return new Picture(this.width, this.height, (x, y) => top.at(x - left, y - down) ?? this.at(x, y));
  }

  centredIn(width: number, height: number): Picture {
    return new Picture(width, height).with(this, (width - this.width) >> 1, (height - this.height) >> 1);
  }

  /** Left and right swapped. */
  flipped(): Picture {
    return new Picture(this.width, this.height, (x, y) => this.at(this.width - 1 - x, y));
  }

  /** The whole figure of which this is the left half. Its last column becomes the middle one. */
  mirrored(): Picture {
    return new Picture(this.width * 2 - 1, this.height).with(this).with(this.flipped(), this.width - 1);
  }

  scaled(factor: number): Picture {
    return new Picture(this.width * factor, this.height * factor, (x, y) =>
      this.at(floor(x / factor), floor(y / factor)),
    );
  }

  /** One pixel larger on each side, with a line round the figure. */
  outlined(colour: number): Picture {
    const figure = this.centredIn(this.width + 2, this.height + 2);
    return new Picture(figure.width, figure.height, (x, y) => {
      const neighbour =
        figure.at(x - 1, y) ?? figure.at(x + 1, y) ?? figure.at(x, y - 1) ?? figure.at(x, y + 1);
      return figure.at(x, y) ?? (neighbour === null ? null : colour);
    });
  }

  toPng(): Uint8Array {
    const png = new PNG({ width: this.width, height: this.height });
    this.#pixels.forEach((colour, i) =>
      png.data.writeInt32BE(colour === null ? 0 : (colour << 8) | (~colour >>> 24), i * 4),
    );
    // Flat colours compress best unfiltered.
    return PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 });
  }
}
