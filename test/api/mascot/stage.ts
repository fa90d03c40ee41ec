import { Image } from '#api/javax/microedition/lcdui/Image';
import { Effect3D, Figure, FigureLayout, Graphics3D, Texture } from '#api/optional/mascot/index';
import { rig } from '#test/support/rig';
import { bmpFile, mbacFile } from '#tools/dev/fuzz/mascot-files';

export const BACKGROUND = 0x204060;
export const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
export const SIZE = 40;

export const signed = (bytes) => new Int8Array(bytes);
export const figureOf = (spec) => new Figure(signed(mbacFile(spec)));
export const textureOf = (rows, palette, isForModel = true) =>
  new Texture(signed(bmpFile(rows, palette)), isForModel);

/** The corners of a rectangle that faces the camera, clockwise as primitives take them. */
export const rectangle = (left, top, right, bottom, z = 0) => [
  left,
  top,
  z,
  right,
  top,
  z,
  right,
  bottom,
  z,
  left,
  bottom,
  z,
];

/**
 * Makes a test's body run on a phone, with a bound 40x40 target. The layout starts with one pixel to a unit, and
 * its origin at the target's corner.
 */
export const onStage =
  (body) =>
  (...values) => {
    const { run, phone } = rig();
    run(() => {
      const image = Image.createImage(SIZE, SIZE);
      const g = image.getGraphics();
      const [g3, layout, effect] = [
        new Graphics3D(),
        new FigureLayout(null, 4096, 4096, 0, 0),
        new Effect3D(),
      ];
      /** Flushes, and gives the picture. The target is then blank again. */
      const look = () => {
        const pixels = new Int32Array(SIZE * SIZE);
        g3.flush();
        image.getRGB(pixels, 0, SIZE, 0, 0, SIZE, SIZE);
        g.setColor(BACKGROUND);
        g.fillRect(0, 0, SIZE, SIZE);
        const at = (x, y) => pixels[y * SIZE + x] & 0xffffff;
        const drawn = [...pixels.keys()].filter((index) => (pixels[index] & 0xffffff) !== BACKGROUND);
        const [xs, ys] = [drawn.map((index) => index % SIZE), drawn.map((index) => (index / SIZE) | 0)];
        const box = drawn.length === 0 ? null : [Math.min(...xs), ys[0], Math.max(...xs) + 1, ys.at(-1) + 1];
        return { at, box, count: drawn.length };
      };
      const primitives = (
        command,
        vertices,
        { count = 1, texture = null, normals = [], texels = [], colours = [] },
      ) =>
        g3.renderPrimitives(
          texture,
          0,
          0,
          layout,
          effect,
          command,
          count,
          vertices,
          normals,
          texels,
          colours,
        );
      const quad = (vertices, colour, flags = 0, normals = []) =>
        primitives(Graphics3D.PRIMITVE_QUADS | Graphics3D.PDATA_COLOR_PER_COMMAND | flags, vertices, {
          colours: [colour],
          normals,
        });
      const show = (figure) => (g3.renderFigure(figure, 0, 0, layout, effect), look());
      g3.bind(g);
      look();
      body({ phone, g, g3, layout, effect, look, primitives, quad, show }, ...values);
    });
  };
