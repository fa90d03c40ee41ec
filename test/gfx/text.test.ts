import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  NullPointerException,
  StringIndexOutOfBoundsException,
} from '#api/java/lang/exceptions';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { drawn, onPhone, screenOf } from './picture';

const { BASELINE, BOTTOM, HCENTER, LEFT, RIGHT, TOP, VCENTER } = Graphics;
const withHeight = (height) => ({ profile: { fonts: { small: height, medium: height, large: height } } });
const written = (text, font = null) => drawn(60, 30, (g) => (g.setFont(font), g.drawString(text, 2, 2, 0)));

test(
  'the smallest letters are the bitmaps of misc-fixed 5x8',
  onPhone(() => {
    const rows = drawn(
      5,
      9,
      (g) => (g.setFont(Font.getFont(Font.FACE_MONOSPACE, 0, 0)), g.drawChar(65, 0, 0, 0)),
    );
    expect(rows.filter((row) => row.includes('#'))).toEqual([
      '.##..',
      '#..#.',
      '#..#.',
      '####.',
      '#..#.',
      '#..#.',
    ]);
  }, withHeight(9)),
);

test.each([...Array.from({ length: 28 }, (_, i) => i + 7), 40, 64])(
  'a line of %i pixels holds its letters, which stand on the baseline',
  (height) =>
    onPhone(() => {
      for (const face of [Font.FACE_SYSTEM, Font.FACE_MONOSPACE]) {
        for (const style of [Font.STYLE_PLAIN, Font.STYLE_BOLD]) {
          const font = Font.getFont(face, style, Font.SIZE_MEDIUM);
          const inkedRows = (text) =>
            drawn(
              font.stringWidth(text),
              height + 8,
              (g) => (g.setFont(font), g.drawString(text, 0, 4, 0)),
            ).flatMap((row, y) => (row.includes('#') ? [y - 4] : []));
          expect(font.getHeight()).toBe(height);
          expect(inkedRows('H').at(-1)).toBe(font.getBaselinePosition() - 1);
          expect(inkedRows('H').length).toBeGreaterThanOrEqual(height * 0.45);
          expect(inkedRows('fgj(').filter((y) => y < 0 || y >= height)).toEqual([]);
        }
      }
    }, withHeight(height))(),
);

test(
  'the nine anchors put a string in one place, as the Javadoc lists them',
  onPhone(() => {
    const font = Font.getDefaultFont();
    const width = font.stringWidth('Ajy');
    for (const [across, x] of [
      [LEFT, 0],
      [HCENTER, width >> 1],
      [RIGHT, width],
    ]) {
      for (const [down, y] of [
        [TOP, 0],
        [BASELINE, font.getBaselinePosition()],
        [BOTTOM, font.getHeight()],
      ]) {
        expect(drawn(60, 30, (g) => g.drawString('Ajy', 2 + x, 2 + y, across | down))).toEqual(
          written('Ajy'),
        );
      }
    }
  }),
);

test(
  'strings, substrings and characters measure and draw alike',
  onPhone(() => {
    const font = Font.getDefaultFont();
    const chars = Uint16Array.from('xWix', (letter) => letter.charCodeAt(0));
    const width = font.charWidth(87) + font.charWidth(105);
    expect([font.stringWidth('Wi'), font.substringWidth('xWix', 1, 2), font.charsWidth(chars, 1, 2)]).toEqual(
      [width, width, width],
    );
    expect(drawn(60, 30, (g) => g.drawSubstring('xWix', 1, 2, 2, 2, 0))).toEqual(written('Wi'));
    expect(drawn(60, 30, (g) => g.drawChars(chars, 1, 2, 2, 2, 0))).toEqual(written('Wi'));
    expect(
      drawn(60, 30, (g) => (g.drawChar(87, 2, 2, 0), g.drawChar(105, 2 + font.charWidth(87), 2, 0))),
    ).toEqual(written('Wi'));
  }),
);

test(
  'the clip cuts letters without moving them',
  onPhone(() => {
    const rows = drawn(60, 30, (g) => (g.setClip(7, 9, 20, 5), g.drawString('Wigs', 2, 2, 0)));
    const inClip = (x, y) => x >= 7 && x < 27 && y >= 9 && y < 14;
    expect(rows).toEqual(
      written('Wigs').map((row, y) => row.replace(/#/g, (_, x) => (inClip(x, y) ? '#' : '.'))),
    );
  }),
);

test(
  'each style looks different, and an underline runs the string’s width',
  onPhone(() => {
    const styles = [0, 1, 2, 3, 4, 5, 6, 7].map((style) =>
      written('Hi o', Font.getFont(0, style, 0)).join(''),
    );
    expect(new Set(styles).size).toBe(8);
    const font = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_UNDERLINED, Font.SIZE_SMALL);
    expect(written('Hi o', font)).toContain(`..${'#'.repeat(font.stringWidth('Hi o'))}`.padEnd(60, '.'));
    expect([font.getFace(), font.getStyle(), font.getSize(), font.getHeight()]).toEqual([64, 4, 8, 18]);
    expect([font.isPlain(), font.isBold(), font.isItalic(), font.isUnderlined()]).toEqual([
      false,
      false,
      false,
      true,
    ]);
  }),
);

test(
  'only the monospace face gives all letters one width',
  onPhone(() => {
    const widths = (face) =>
      new Set([105, 87, 32, 0x416].map((code) => Font.getFont(face, 0, 0).charWidth(code)));
    expect(widths(Font.FACE_MONOSPACE).size).toBe(1);
    expect(widths(Font.FACE_SYSTEM).size).toBeGreaterThan(2);
  }),
);

test('Latin, Greek and Cyrillic have their letters, and the CJK file is read only for its own', () => {
  const read = [];
  const asset = (name) => (read.push(name), readFileSync(`assets/${name}`));
  onPhone(
    () => {
      const pictures = (letters) => letters.split('').map((letter) => written(letter).join(''));
      const [missing, ...western] = pictures('\u0e01éłşΩλЖя€');
      expect(new Set([missing, ...western]).size).toBe(9);
      expect(read).not.toContain('fonts/cjk.bin');
      expect(new Set([missing, ...pictures('游あ한')]).size).toBe(4);
      expect(read).toContain('fonts/cjk.bin');
    },
    { ...withHeight(35), host: { asset } },
  )();
});

test('a line feed has no width, and on some handsets ends the measuring', () => {
  const widths = (expected) => () => {
    const font = Font.getDefaultFont();
    expect(font.stringWidth('ab\ncd')).toBe(font.stringWidth(expected));
  };
  onPhone(widths('abcd'))();
  onPhone(widths('ab'), { profile: { quirks: ['string-width-stops-at-line-feed'] } })();
});

test(
  'bad arguments throw what the Javadoc says',
  onPhone((phone) => {
    const { g } = screenOf(phone);
    const font = Font.getFont(Font.FONT_INPUT_TEXT);
    expect(() => g.drawString(null, 0, 0, 0)).toThrow(NullPointerException);
    expect(() => g.drawString('a', 0, 0, VCENTER | LEFT)).toThrow(IllegalArgumentException);
    expect(() => g.drawSubstring('abc', 2, 2, 0, 0, 0)).toThrow(StringIndexOutOfBoundsException);
    expect(() => g.drawChars(new Uint16Array(2), -1, 1, 0, 0, 0)).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => font.stringWidth(null)).toThrow(NullPointerException);
    expect(() => font.charsWidth(null, 0, 0)).toThrow(NullPointerException);
    expect(() => font.substringWidth('abc', 0, -1)).toThrow(StringIndexOutOfBoundsException);
    for (const values of [[2], [1, 0, 0], [0, 8, 0], [0, 0, 24]])
      expect(() => Font.getFont(...values)).toThrow(IllegalArgumentException);
  }),
);

test(
  'a string looks the same however often it is drawn, on surfaces of any width',
  onPhone(() => {
    const font = Font.getFont(0, Font.STYLE_ITALIC | Font.STYLE_BOLD, Font.SIZE_SMALL);
    const first = written('jÄ fy', font);
    for (let i = 0; i < 90; i++) {
      const width = i % 7 < 5 ? 60 : 23;
      const rows = drawn(width, 30, (g) => (g.setFont(font), g.drawString('jÄ fy', 2, 2, 0)));
      expect(rows).toEqual(first.map((row) => row.slice(0, width)));
    }
  }),
);
