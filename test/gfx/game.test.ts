import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  IndexOutOfBoundsException,
  NullPointerException,
  OutOfMemoryError,
} from '#api/java/lang/exceptions';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { LayerManager, Sprite, TiledLayer } from '#api/javax/microedition/lcdui/game/index';
import { drawn, imageFrom, onPhone } from './picture';

const painted = (layer, width, height) => drawn(width, height, (g) => layer.paint(g));
const boundsOf = (layer) => [layer.getX(), layer.getY(), layer.getWidth(), layer.getHeight()];

test(
  'frames are numbered row by row, and the sequence is a circle',
  onPhone(() => {
    const sprite = new Sprite(imageFrom('rg', 'by'), 1, 1);
    const shown = () => painted(sprite, 1, 1)[0];
    sprite.prevFrame();
    expect([shown(), sprite.getFrame(), sprite.getRawFrameCount()]).toEqual(['y', 3, 4]);
    const sequence = Int32Array.of(2, 2, 1);
    sprite.setFrameSequence(sequence);
    sequence.fill(0);
    expect([0, 1, 2, 3].map(() => [shown(), sprite.nextFrame()][0])).toEqual(['b', 'b', 'g', 'b']);
    sprite.setFrameSequence(null);
    expect([shown(), sprite.getFrameSequenceLength()]).toEqual(['r', 4]);
  }),
);

test(
  'the reference pixel stays in place under every transform',
  onPhone(() => {
    const sprite = new Sprite(imageFrom('ggg', 'ggr'));
    sprite.defineReferencePixel(2, 1);
    sprite.setRefPixelPosition(3, 4);
    expect(boundsOf(sprite)).toEqual([1, 3, 3, 2]);
    for (let transform = 0; transform < 8; transform++) {
      sprite.setTransform(transform);
      expect([sprite.getRefPixelX(), sprite.getRefPixelY(), painted(sprite, 8, 8)[4][3]]).toEqual([
        3,
        4,
        'r',
      ]);
    }
    sprite.setTransform(Sprite.TRANS_ROT90);
    expect(boundsOf(sprite)).toEqual([3, 2, 2, 3]);
    expect(painted(new Sprite(sprite), 8, 8)).toEqual(painted(sprite, 8, 8));
  }),
);

test(
  'setImage keeps the sequence unless there are fewer frames, and keeps the reference pixel still',
  onPhone(() => {
    const sprite = new Sprite(imageFrom('rg'), 1, 1);
    sprite.setFrameSequence([1, 0, 1]);
    sprite.setFrame(2);
    sprite.setTransform(Sprite.TRANS_MIRROR);
    sprite.setImage(imageFrom('rrggbb'), 2, 1);
    expect([sprite.getFrame(), sprite.getFrameSequenceLength(), ...boundsOf(sprite)]).toEqual([
      2, 3, -1, 0, 2, 1,
    ]);
    sprite.setImage(imageFrom('rrgg'), 2, 1);
    expect([sprite.getFrame(), sprite.getFrameSequenceLength()]).toEqual([0, 2]);
  }),
);

test(
  'a sprite shows the present contents of a mutable image',
  onPhone(() => {
    const image = Image.createImage(2, 1);
    const sprite = new Sprite(image);
    painted(sprite, 2, 1);
    image.getGraphics().fillRect(1, 0, 1, 1);
    expect(painted(sprite, 2, 1)).toEqual(['.#']);
  }),
);

test(
  'sprites collide at pixel level exactly where their painted pixels meet',
  onPhone(() => {
    const pose = fc.tuple(fc.nat(7), fc.nat(4), fc.nat(4), fc.nat(1));
    fc.assert(
      fc.property(pose, pose, (...poses) => {
        const [a, b] = poses.map(([transform, x, y, frame]) => {
          const sprite = new Sprite(imageFrom('r  r  r ', 'rr   r  ', '       r'), 4, 3);
          sprite.setTransform(transform);
          sprite.setPosition(x, y);
          sprite.setFrame(frame);
          return sprite;
        });
        const [first, second] = [a, b].map((sprite) => painted(sprite, 8, 8).join(''));
        expect(a.collidesWith(b, true)).toBe(
          [...first.matchAll(/r/g)].some(({ index }) => second[index] === 'r'),
        );
      }),
      { seed: 7, numRuns: 200 },
    );
  }),
);

test(
  'the collision rectangle turns with the sprite, and outside the frame is transparent',
  onPhone(() => {
    const dot = imageFrom('r');
    const sprite = new Sprite(imageFrom('ggg'));
    const hits = (pixelLevel) =>
      [-2, -1, 0, 1, 2, 3].filter((y) => sprite.collidesWith(dot, 0, y, pixelLevel));
    sprite.defineCollisionRectangle(-1, 0, 3, 1);
    sprite.setTransform(Sprite.TRANS_ROT90);
    expect([hits(false), hits(true)]).toEqual([
      [-1, 0, 1],
      [0, 1],
    ]);
    sprite.setVisible(false);
    expect([hits(false), new Sprite(dot).collidesWith(sprite, false)]).toEqual([[], false]);
  }),
);

test(
  'a tiled layer paints static and animated tiles, and leaves empty cells alone',
  onPhone(() => {
    const layer = new TiledLayer(3, 2, imageFrom('rrg ', 'bbyy'), 2, 1);
    const water = layer.createAnimatedTile(3);
    layer.fillCells(0, 1, 3, 1, water);
    layer.setCell(0, 0, 1);
    layer.setCell(2, 0, 2);
    layer.move(-1, 1);
    expect(painted(layer, 6, 3)).toEqual(['......', 'r..g..', 'bbbbb.']);
    layer.setAnimatedTile(water, 4);
    expect(painted(layer, 6, 3)[2]).toBe('yyyyy.');
    expect([water, layer.getCell(1, 1), layer.getAnimatedTile(water), ...boundsOf(layer)]).toEqual([
      -1, -1, 4, -1, 1, 6, 2,
    ]);
    layer.setStaticTileSet(imageFrom('r'), 1, 1);
    expect([layer.getCell(0, 0), layer.getWidth(), layer.getCellWidth(), layer.getColumns()]).toEqual([
      0, 3, 1, 3,
    ]);
    expect(() => layer.getAnimatedTile(water)).toThrow(IndexOutOfBoundsException);
  }),
);

test(
  'a sprite hits the cells that are not empty, or their opaque pixels',
  onPhone(() => {
    const layer = new TiledLayer(3, 1, imageFrom('g '), 2, 1);
    layer.setCell(1, 0, 1);
    const sprite = new Sprite(imageFrom('r'));
    const hits = (pixelLevel) =>
      [-1, 0, 1, 2, 3, 4, 6].filter(
        (x) => (sprite.setPosition(x, 0), sprite.collidesWith(layer, pixelLevel)),
      );
    expect([hits(false), hits(true)]).toEqual([[2, 3], [2]]);
  }),
);

test(
  'a layer manager paints index 0 on top, through its view window, and restores the Graphics',
  onPhone(() => {
    const [front, back] = [new Sprite(imageFrom('r r')), new Sprite(imageFrom('gbyy'))];
    const manager = new LayerManager();
    manager.append(front);
    manager.insert(back, 0);
    manager.append(back);
    expect([manager.getSize(), manager.getLayerAt(0) === front]).toEqual([2, true]);
    expect(drawn(5, 1, (g) => (g.translate(1, 0), manager.paint(g, 0, 0)))).toEqual(['.rbry']);
    manager.setViewWindow(1, 0, 2, 1);
    expect(drawn(6, 1, (g) => (manager.paint(g, 2, 0), g.fillRect(0, 0, 1, 1)))).toEqual(['#.br..']);
    manager.remove(front);
    expect(drawn(3, 1, (g) => manager.paint(g, 0, 0))).toEqual(['by.']);
  }),
);

test(
  'bad arguments throw what the Javadoc says',
  onPhone(() => {
    const image = imageFrom('rgb');
    const sprite = new Sprite(image, 1, 1);
    const layer = new TiledLayer(2, 2, image, 1, 1);
    const manager = new LayerManager();
    expect(() => new Sprite(null)).toThrow(NullPointerException);
    expect(() => new Sprite(image, 2, 1)).toThrow(IllegalArgumentException);
    expect(() => sprite.setFrame(3)).toThrow(IndexOutOfBoundsException);
    expect(() => sprite.setFrameSequence([3])).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => sprite.setFrameSequence([])).toThrow(IllegalArgumentException);
    expect(() => sprite.setTransform(8)).toThrow(IllegalArgumentException);
    expect(() => sprite.defineCollisionRectangle(0, 0, -1, 1)).toThrow(IllegalArgumentException);
    expect(() => sprite.collidesWith(null, true)).toThrow(NullPointerException);
    expect(() => sprite.paint(null)).toThrow(NullPointerException);
    expect(() => new TiledLayer(0, 1, image, 1, 1)).toThrow(IllegalArgumentException);
    expect(() => new TiledLayer(50000, 50000, image, 1, 1)).toThrow(OutOfMemoryError);
    expect(() => layer.setCell(0, 0, 4)).toThrow(IndexOutOfBoundsException);
    expect(() => layer.setCell(0, 0, -1)).toThrow(IndexOutOfBoundsException);
    expect(() => layer.getCell(2, 0)).toThrow(IndexOutOfBoundsException);
    expect(() => layer.fillCells(1, 1, 2, 1, 0)).toThrow(IndexOutOfBoundsException);
    expect(() => layer.fillCells(0, 0, -1, 1, 0)).toThrow(IllegalArgumentException);
    expect(() => manager.append(null)).toThrow(NullPointerException);
    expect(() => manager.insert(sprite, 1)).toThrow(IndexOutOfBoundsException);
    expect(() => manager.getLayerAt(0)).toThrow(IndexOutOfBoundsException);
    expect(() => manager.setViewWindow(0, 0, 1, -1)).toThrow(IllegalArgumentException);
  }),
);

test(
  'only wholly opaque pixels collide',
  onPhone(() => {
    const dot = (argb) => Image.createRGBImage(Int32Array.of(argb), 1, 1, true);
    const solid = new Sprite(dot(0xff000000));
    const hits = (image) => {
      const layer = new TiledLayer(1, 1, image, 1, 1);
      layer.setCell(0, 0, 1);
      return [
        solid.collidesWith(new Sprite(image), true),
        solid.collidesWith(image, 0, 0, true),
        solid.collidesWith(layer, true),
      ];
    };
    expect(hits(dot(0xff000000))).toEqual([true, true, true]);
    expect(hits(dot(0xfe000000))).toEqual([false, false, false]);
  }),
);
