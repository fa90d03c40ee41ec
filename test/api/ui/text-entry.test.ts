import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  NullPointerException,
  StringIndexOutOfBoundsException,
} from '#api/java/lang/exceptions';
import { Command, Font, TextBox, TextField } from '#api/javax/microedition/lcdui/index';
import { wrap } from '#api/ui/text-lines';
import { screenRig } from './screen-rig';

const { ANY, NUMERIC, DECIMAL, PHONENUMBER, PASSWORD, UNEDITABLE } = TextField;

function boxRig(constraints, text = '', profile = {}) {
  const r = screenRig(profile);
  return { ...r, box: r.show(() => new TextBox('Name', text, 12, constraints)) };
}

describe('multi-tap', () => {
  test.each([
    [ANY, '4 4 3 3 5 5 5 RIGHT 5 5 5 6 6 6', 'hello'],
    [ANY, '2 2 2 2 2', 'a'],
    [ANY, 'POUND 2 POUND 2 2 POUND 2', 'A22a'],
    [ANY, '2 3 LEFT 4 CLEAR CLEAR', 'd'],
    [TextField.INITIAL_CAPS_WORD, '2 2 3 0 4', 'Bd G'],
    [TextField.INITIAL_CAPS_SENTENCE, '2 0 3 1 0 4', 'A d. G'],
    [NUMERIC, '4 4 2 STAR', '-442'],
    [NUMERIC, 'STAR', ''],
    [NUMERIC, '2 1 4 7 4 8 3 6 4 8', '214748364'],
    [DECIMAL, 'POUND 1 STAR 5 STAR', '-1.5'],
    [PHONENUMBER, 'STAR STAR 4 4 POUND', '+44#'],
    [UNEDITABLE, '2', ''],
  ])('with constraints %i, %s gives "%s"', (constraints, keys, text) => {
    const r = boxRig(constraints);
    r.press(...keys.split(' '));
    expect(r.box.getString()).toBe(text);
  });

  test('a pause begins a new letter, and holding a key gives its digit', () => {
    const r = boxRig(ANY);
    r.press('2');
    r.advance(1000);
    r.press('2');
    r.run(() => r.window.keyDown('7'));
    r.advance(900);
    r.act(() => r.window.keyUp('7'));
    expect([r.box.getString(), r.phone.nextStart]).toEqual(['aa7', Infinity]);
  });

  test('without a clear key, the back key deletes before it goes back', () => {
    const r = boxRig(ANY, 'a', { keys: { SOFT1: -21, SOFT2: -22, BACK: -8 } });
    r.act(() => r.withCommands(r.box, { Back: Command.BACK }));
    r.press('BACK');
    expect([r.box.getString(), r.taken()]).toEqual(['', []]);
    r.press('BACK');
    expect(r.taken()).toEqual(['command Back']);
  });

  test('without either, a command deletes', () => {
    const r = boxRig(ANY, 'ab', { keys: { SOFT1: -6, SOFT2: -7 } });
    r.command('Clear');
    expect([r.box.getString(), r.window.describe().commands]).toEqual(['a', []]);
  });
});

describe('typed text', () => {
  test('keeps what the constraints and the size allow', () => {
    const numbers = boxRig(NUMERIC);
    numbers.type('-1a2.3\b');
    const words = boxRig(ANY, 'Hi');
    words.type(' Жора and friends');
    expect([numbers.box.getString(), words.box.getString()]).toEqual(['-12', 'Hi Жора and ']);
  });

  test('does not show in a password', () => {
    const r = boxRig(PASSWORD);
    r.type('secret');
    expect([r.window.describe().text, r.box.getString()]).toEqual([['******'], 'secret']);
  });
});

describe("the midlet's changes", () => {
  test('insert, delete, truncate and clear as the Javadoc says', () => {
    const { box, run } = boxRig(ANY, 'ace');
    const after = (change) => run(() => (change(), box.getString()));
    expect(after(() => box.insert('b', 1))).toBe('abce');
    expect(after(() => box.insert(Uint16Array.of(120, 121, 122), 1, 2, 99))).toBe('abceyz');
    expect(after(() => box.insert('_', -5))).toBe('_abceyz');
    expect(after(() => box.delete(1, 2))).toBe('_ceyz');
    expect(after(() => box.setMaxSize(3))).toBe('_ce');
    const data = new Uint16Array(4).fill(1);
    expect([box.getChars(data), [...data], box.getCaretPosition()]).toEqual([3, [95, 99, 101, 1], 3]);
    expect(after(() => box.setConstraints(NUMERIC))).toBe('');
  });

  test.each([
    [IllegalArgumentException, () => new TextField('', '', 0, ANY)],
    [IllegalArgumentException, () => new TextField('', 'long', 3, ANY)],
    [IllegalArgumentException, () => new TextField('', '', 3, 6)],
    [IllegalArgumentException, () => new TextField('', '', 3, 0x400000)],
    [IllegalArgumentException, () => new TextField('', '-.', 3, DECIMAL)],
    [IllegalArgumentException, (box) => box.setString('1.5')],
    [IllegalArgumentException, (box) => box.delete(1, 1)],
    [IllegalArgumentException, (box) => box.setMaxSize(1)],
    [NullPointerException, (box) => box.insert(null, 0)],
    [NullPointerException, (box) => box.getChars(null)],
    [ArrayIndexOutOfBoundsException, (box) => box.getChars(new Uint16Array(1))],
    [ArrayIndexOutOfBoundsException, (box) => box.setChars(new Uint16Array(1), 1, 1)],
    [StringIndexOutOfBoundsException, (box) => box.delete(1, 2)],
  ])('misuse %# throws and changes nothing', (type, misuse) => {
    const { box, run } = boxRig(NUMERIC, '-5');
    expect(() => run(() => misuse(box))).toThrow(type);
    expect([box.getString(), box.getMaxSize()]).toEqual(['-5', 12]);
  });
});

test('wrapped lines fit, and lose nothing but white space', () => {
  const { run } = screenRig();
  const texts = fc.string({
    unit: fc.constantFrom(...'iiWW--  \n\r\t'.split('')),
    maxLength: 80,
    size: 'max',
  });
  const property = fc.property(texts, fc.integer({ min: 40, max: 200 }), fc.nat(40), (text, width, room) => {
    const font = Font.getDefaultFont();
    const lines = wrap(text, font, width, room);
    lines.forEach((line, index) => {
      expect(line.width).toBe(font.stringWidth(line.text));
      expect(line.width).toBeLessThanOrEqual(index === 0 ? room : width);
    });
    const ink = (string) => string.replace(/\s/g, '');
    expect(ink(lines.map((line) => line.text).join(''))).toBe(ink(text));
  });
  run(() => fc.assert(property, { seed: 1, numRuns: 200 }));
});
