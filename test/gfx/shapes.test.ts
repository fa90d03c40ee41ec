import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { DirectUtils } from '#api/optional/nokia/ui/index';
import { argbOf, drawn, onPhone } from './picture';

const RUNS = { seed: 7, numRuns: 120 };
const MAX = 0x7fffffff;
const near = fc.integer({ min: -12, max: 36 });
const size = fc.integer({ min: 0, max: 22 });
const angle = fc.integer({ min: -400, max: 400 });
const shape = fc.oneof(
  fc.tuple(fc.constantFrom('drawLine', 'drawRect', 'fillRect'), fc.tuple(near, near, near, near)),
  fc.tuple(fc.constantFrom('drawArc', 'fillArc'), fc.tuple(near, near, size, size, angle, angle)),
  fc.tuple(fc.constantFrom('drawRoundRect', 'fillRoundRect'), fc.tuple(near, near, size, size, size, size)),
  fc.tuple(fc.constant('fillTriangle'), fc.tuple(near, near, near, near, near, near)),
);

test(
  'fillRect(0, 0, 3, 2) paints six pixels, and drawRect is a pixel larger',
  onPhone(() => {
    expect(drawn(5, 4, (g) => g.fillRect(0, 0, 3, 2))).toEqual(['###..', '###..', '.....', '.....']);
    expect(drawn(5, 4, (g) => g.drawRect(0, 0, 3, 2))).toEqual(['####.', '#..#.', '####.', '.....']);
  }),
);

test(
  'empty fills and negative outlines draw nothing, and a line of no length is one pixel',
  onPhone(() => {
    const rows = drawn(3, 2, (g) => {
      g.fillRect(0, 0, 0, 2);
      g.fillRect(2, 0, -2, 2);
      g.drawRect(2, 0, -1, 1);
      g.fillArc(0, 0, 3, 2, 0, 0);
      g.drawArc(0, 0, 2, -1, 0, 360);
      g.fillRoundRect(0, 0, 3, 0, 1, 1);
      g.drawLine(1, 1, 1, 1);
    });
    expect(rows).toEqual(['...', '.#.']);
  }),
);

test(
  'a line takes the nearest pixels, in either direction',
  onPhone(() => {
    const expected = ['##.....', '..###..', '.....##'];
    expect(drawn(7, 3, (g) => g.drawLine(0, 0, 6, 2))).toEqual(expected);
    expect(drawn(7, 3, (g) => g.drawLine(6, 2, 0, 0))).toEqual(expected);
  }),
);

test(
  'fractions of coordinates are dropped, as a cast would',
  onPhone(() => {
    expect(drawn(4, 1, (g) => (g.translate(1.9, 0), g.fillRect(-0.9, 0.5, 2.9, 1)))).toEqual(['.##.']);
  }),
);

test(
  'a filled circle holds the pixels whose centres are inside it',
  onPhone(() => {
    expect(drawn(6, 6, (g) => g.fillArc(0, 0, 6, 6, 0, 360))).toEqual([
      '.####.',
      '######',
      '######',
      '######',
      '######',
      '.####.',
    ]);
  }),
);

test(
  'angles run counter-clockwise from three o’clock',
  onPhone(() => {
    expect(drawn(4, 4, (g) => g.fillArc(0, 0, 4, 4, 0, 90))).toEqual(['..#.', '..##', '....', '....']);
    expect(drawn(4, 4, (g) => g.fillArc(0, 0, 4, 4, 0, -90))).toEqual(['....', '....', '..##', '..#.']);
    expect(drawn(4, 4, (g) => g.fillArc(0, 0, 4, 4, 450, 270))).toEqual(['.#..', '##..', '####', '.##.']);
  }),
);

test(
  '45 degrees points at the corner of the box',
  onPhone(() => {
    const rows = drawn(40, 10, (g) => g.fillArc(0, 0, 40, 10, 0, 45));
    // The radius to the corner (40, 0) crosses the middle of row 3 at x = 26.
    expect(rows[3].indexOf('#')).toBe(26);
  }),
);

test(
  'drawRect is the same as its four lines',
  onPhone(() => {
    fc.assert(
      fc.property(near, near, size, size, (x, y, w, h) => {
        const lines = drawn(24, 24, (g) => {
          g.drawLine(x, y, x + w, y);
          g.drawLine(x + w, y, x + w, y + h);
          g.drawLine(x + w, y + h, x, y + h);
          g.drawLine(x, y + h, x, y);
        });
        expect(drawn(24, 24, (g) => g.drawRect(x, y, w, h))).toEqual(lines);
      }),
      RUNS,
    );
  }),
);

test(
  'a fill neither crosses its outline nor leaves a gap inside it',
  onPhone(() => {
    fc.assert(
      fc.property(size, size, size, size, (w, h, arcWidth, arcHeight) => {
        const outline = drawn(24, 24, (g) => g.drawRoundRect(0, 0, w, h, arcWidth * 2, arcHeight * 2));
        const both = drawn(24, 24, (g) => {
          g.fillRoundRect(0, 0, w, h, arcWidth * 2, arcHeight * 2);
          g.drawRoundRect(0, 0, w, h, arcWidth * 2, arcHeight * 2);
        });
        expect(both).toEqual(
          outline.map((row) => row.replace(/#.*#/, (inside) => '#'.repeat(inside.length))),
        );
      }),
      RUNS,
    );
  }),
);

test(
  'a filled triangle is its three lines and all between them',
  onPhone(() => {
    const corner = fc.integer({ min: 0, max: 23 });
    fc.assert(
      fc.property(fc.array(corner, { minLength: 6, maxLength: 6 }), ([a, b, c, d, e, f]) => {
        const lines = drawn(
          24,
          24,
          (g) => (g.drawLine(a, b, c, d), g.drawLine(c, d, e, f), g.drawLine(e, f, a, b)),
        );
        const expected = lines.map((row) => row.replace(/#.*#/, (inside) => '#'.repeat(inside.length)));
        expect(drawn(24, 24, (g) => g.fillTriangle(a, b, c, d, e, f))).toEqual(expected);
        const nokia = (g) => DirectUtils.getDirectGraphics(g);
        expect(drawn(24, 24, (g) => nokia(g).fillTriangle(a, b, c, d, e, f, 0xff000000))).toEqual(expected);
        expect(drawn(24, 24, (g) => nokia(g).drawTriangle(a, b, c, d, e, f, 0xff000000))).toEqual(lines);
      }),
      RUNS,
    );
  }),
);

test(
  'a polygon of any number of corners is its lines, and when filled also what an odd number of them encloses',
  onPhone(() => {
    const corners = fc.array(fc.tuple(near, near), { minLength: 1, maxLength: 90, size: 'max' });
    fc.assert(
      fc.property(fc.oneof(fc.array(fc.tuple(near, near), { minLength: 1 }), corners), (points) => {
        const sides = points.map((point, i) => [...points.at(i - 1), ...point]);
        const isEnclosed = (x, y) =>
          sides.filter(([x1, y1, x2, y2]) => y1 > y !== y2 > y && x1 + ((y - y1) * (x2 - x1)) / (y2 - y1) < x)
            .length %
            2 ===
          1;
        const [xs, ys] = [0, 1].map((axis) => Int32Array.from(points, (point) => point[axis]));
        const polygon = (call) =>
          drawn(24, 24, (g) => DirectUtils.getDirectGraphics(g)[call](xs, 0, ys, 0, xs.length, 0xff000000));
        const lines = drawn(24, 24, (g) => sides.forEach((side) => g.drawLine(...side)));
        expect(polygon('drawPolygon')).toEqual(lines);
        expect(polygon('fillPolygon')).toEqual(
          lines.map((row, y) => row.replace(/\./g, (_, x) => (isEnclosed(x, y) ? '#' : '.'))),
        );
      }),
      RUNS,
    );
  }),
);

test(
  'the clip moves no pixel of any shape',
  onPhone(() => {
    fc.assert(
      fc.property(shape, near, near, size, size, fc.boolean(), ([call, values], x, y, w, h, dotted) => {
        const draw = (g) => (g.setStrokeStyle(dotted ? Graphics.DOTTED : Graphics.SOLID), g[call](...values));
        const inClip = (column, row) => column >= x && column < x + w && row >= y && row < y + h;
        const expected = drawn(24, 24, draw).map((row, j) =>
          row.replace(/#/g, (_, i) => (inClip(i, j) ? '#' : '.')),
        );
        expect(drawn(24, 24, (g) => (g.setClip(x, y, w, h), draw(g)))).toEqual(expected);
      }),
      { ...RUNS, numRuns: 600 },
    );
  }),
);

test(
  'a dotted stroke touches some of the solid one’s pixels, and no others',
  onPhone(() => {
    for (const [call, ...values] of [
      ['drawLine', 0, 0, 20, 20],
      ['drawRect', 1, 1, 20, 9],
      ['drawArc', 0, 0, 20, 20, 0, 360],
    ]) {
      const solid = drawn(24, 24, (g) => g[call](...values)).join('');
      const dotted = drawn(24, 24, (g) => (g.setStrokeStyle(Graphics.DOTTED), g[call](...values))).join('');
      const dots = [...dotted.matchAll(/#/g)].map(({ index }) => solid[index]);
      expect(dots).not.toContain('.');
      expect(dots.length / solid.match(/#/g).length).toBeCloseTo(0.5, 0.6);
    }
  }),
);

test(
  'a translucent shape covers the same pixels, each once',
  onPhone(() => {
    fc.assert(
      fc.property(shape, ([call, values]) => {
        const image = Image.createImage(24, 24);
        const g = image.getGraphics();
        DirectUtils.getDirectGraphics(g).setARGBColor(0x80000000);
        g[call](...values);
        const letters = argbOf(image).map((argb) => ({ 0xffffffff: '.', 0xff7f7f7f: '#' })[argb]);
        expect(letters.join('')).toBe(drawn(24, 24, (solid) => solid[call](...values)).join(''));
      }),
      RUNS,
    );
  }),
);

test(
  'huge coordinates draw the right pixels, and cost no more than the screen',
  onPhone((phone) => {
    const start = phone.now;
    const full = ['###', '###', '###'];
    expect(drawn(3, 3, (g) => g.drawLine(-MAX, -MAX, MAX, MAX))).toEqual(['#..', '.#.', '..#']);
    expect(
      drawn(3, 3, (g) => (g.translate(1, 1), g.setClip(-1, -1, MAX, MAX), g.fillRect(0, 0, MAX, MAX))),
    ).toEqual(['...', '.##', '.##']);
    expect(drawn(3, 3, (g) => g.drawRect(1, 1, MAX, MAX))).toEqual(['...', '.##', '.#.']);
    expect(drawn(3, 3, (g) => g.fillArc(-1e9, -1e9, 2e9, 2e9, 0, 360))).toEqual(full);
    expect(drawn(3, 3, (g) => g.fillArc(-1e9, -1e9, 2e9, 2e9, 270, 90))).toEqual(full);
    expect(drawn(3, 3, (g) => g.drawArc(-1e9, -1e9, 2e9, 2e9, MAX, -MAX))).toEqual(['...', '...', '...']);
    expect(drawn(3, 3, (g) => g.fillTriangle(-MAX, -MAX, MAX, -MAX, 0, MAX))).toEqual(full);
    expect(phone.now - start).toBeLessThan(1);
  }),
);

test(
  'a long line takes the nearest pixel at every step, and the later one on a tie',
  onPhone(() => {
    fc.assert(
      fc.property(fc.integer({ min: 24, max: 900 }), fc.integer(), fc.nat(), (length, anyRise, anyStep) => {
        const rise = anyRise % (length + 1);
        const from = anyStep % (length - 23);
        const rowAt = (step) => Math.floor((2 * step * rise + length) / (2 * length));
        const rows = drawn(
          24,
          48,
          (g) => (g.translate(-from, 24 - rowAt(from)), g.drawLine(0, 0, length, rise)),
        );
        const columns = [...Array(24).keys()];
        expect(columns.map((x) => rows.findIndex((row) => row[x] === '#'))).toEqual(
          columns.map((x) => 24 + rowAt(from + x) - rowAt(from)),
        );
      }),
      RUNS,
    );
  }),
);

test(
  'a fill of any length and position paints just its pixels',
  onPhone(() => {
    fc.assert(
      fc.property(fc.nat(3), fc.oneof(fc.nat(40), fc.nat(9000)), (x, length) => {
        expect(drawn(x + length + 2, 1, (g) => g.fillRect(x, 0, length, 1))).toEqual([
          `${'.'.repeat(x)}${'#'.repeat(length)}..`,
        ]);
      }),
      { ...RUNS, numRuns: 80 },
    );
  }),
);
