import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import { Thread } from '#api/java/lang/Thread';
import { Bitmap, Graphics, Spotlet } from '#api/optional/palm/index';
import { Window } from '#api/ui/window';
import { deviceById } from '#devices/index';
import { pending } from '#kernel';
import { rig } from '#test/support/rig';

const { ONSCREEN_WINDOW: ON, OFFSCREEN_WINDOW: OFF } = Graphics;

function palm() {
  const sounds = [];
  const { phone, run, advance } = rig({
    profile: deviceById('palm-v'),
    host: { sound: (event) => sounds.push(event) },
  });
  const window = phone.service(Window);
  const act = (body) => (run(body), advance(100));
  /** Rows of the screen, with 1 for black. */
  const rows = (x, y, width, height = 1) =>
    Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, i) => (window.shown().colourAt(x + i, y + row) & 1) ^ 1).join(''),
    );
  return { window, run, act, rows, sounds, advance };
}

const byte = (bits) => new Bitmap(1, Int8Array.of(bits));

test.each([
  ['OVERWRITE', '0011'],
  ['AND', '0001'],
  ['AND_NOT', '0100'],
  ['XOR', '0110'],
  ['OR', '0111'],
  ['INVERT', '1100'],
  ['NOT', '1100'],
])('%s turns the source 0011 and the destination 0101 into %s, in either window', (mode, result) => {
  const { act, rows } = palm();
  act(() => {
    Graphics.drawBitmap(0, 0, new Bitmap(1, Int8Array.of(0x30, 0x50, 0x50)));
    Graphics.copyOffScreenRegion(0, 0, 4, 3, 0, 0, Graphics.OVERWRITE, ON, OFF);
    Graphics.copyRegion(0, 0, 4, 1, 0, 1, Graphics[mode]);
    Graphics.copyOffScreenRegion(0, 0, 4, 1, 0, 2, Graphics[mode], ON, OFF);
    Graphics.copyOffScreenRegion(0, 2, 4, 1, 0, 2, Graphics.OVERWRITE, OFF, ON);
  });
  expect(rows(0, 0, 4, 3)).toEqual(['0011', result, result]);
});

test('a copy is cut to both windows, and reads its source before it writes', () => {
  const at = fc.integer({ min: -12, max: 12 });
  const size = fc.integer({ min: -1, max: 16 });
  const { act, rows } = palm();
  const property = fc.property(
    fc.int8Array({ minLength: 32, maxLength: 32 }),
    at,
    at,
    size,
    size,
    at,
    at,
    (bits, x, y, width, height, toX, toY) => {
      act(() => (Graphics.clearScreen(), Graphics.drawBitmap(0, 0, new Bitmap(2, bits))));
      const before = rows(0, 0, 30, 30);
      act(() => Graphics.copyRegion(x, y, width, height, toX, toY, Graphics.XOR));
      const source = (column, row) =>
        column >= 0 && column < width && row >= 0 && row < height && before[y + row]?.[x + column];
      expect(rows(0, 0, 30, 30)).toEqual(
        before.map((line, row) => line.replace(/./g, (bit, column) => bit ^ source(column - toX, row - toY))),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a bitmap has no transparency, and drawing never reaches the hidden window', () => {
  const { act, rows } = palm();
  act(() => {
    Graphics.drawRectangle(0, 0, 10, 2, Graphics.PLAIN, 0);
    Graphics.drawBitmap(1, 0, byte(0b10100000));
    Graphics.copyOffScreenRegion(0, 1, 5, 1, 0, 1, Graphics.OVERWRITE, OFF, ON);
  });
  expect(rows(0, 0, 10, 2)).toEqual(['1101000001', '0000011111']);
});

test("a bitmap in Palm OS's form has a header of eight words", () => {
  const { act, rows } = palm();
  act(() => Graphics.drawBitmap(-1, 0, new Bitmap(Int16Array.of(5, 2, 2, 0, 0, 0, 0, 0, 0xafff, 0x5000))));
  expect(rows(0, 0, 6, 2)).toEqual(['010100', '101000']);
});

test('arguments past the limits are refused', () => {
  const { run } = palm();
  for (const call of [
    () => new Bitmap(33, new Int8Array(33)),
    () => new Bitmap(Int16Array.of(16, 2, 2, 0, 0, 0, 0, 0, 1)),
    () => new Bitmap(new Int16Array(0)),
    () => Graphics.copyRegion(0, 0, 1, 1, 0, 0, 6),
    () => Graphics.copyOffScreenRegion(0, 0, 1, 1, 0, 0, 0, 2, ON),
    () => Graphics.drawLine(0, 0, 1, 1, 0),
  ])
    expect(() => run(call)).toThrow(IllegalArgumentException);
  expect(() => run(() => Graphics.drawBitmap(0, 0, null))).toThrow(NullPointerException);
});

test.each([
  [Graphics.PLAIN, '111111'],
  [Graphics.GRAY, '101010'],
  [Graphics.ERASE, '100000'],
  [Graphics.INVERT, '100111'],
  [4, '100111'],
])('the drawing mode %d turns 111000 into %s, within the draw region', (mode, result) => {
  for (const draw of [
    () => Graphics.drawLine(0, 0, 5, 0, mode),
    () => Graphics.drawRectangle(0, 0, 6, 1, mode, 0),
  ]) {
    const { act, rows } = palm();
    act(() => (Graphics.drawBitmap(0, 0, byte(0xe0)), Graphics.setDrawRegion(1, 0, 100, 100), draw()));
    expect(rows(0, 0, 6)).toEqual([result]);
  }
});

test('a border lies outside its rectangle, with its shadow below and to the right', () => {
  const { act, rows } = palm();
  act(() => Graphics.drawBorder(1, 1, 2, 1, Graphics.PLAIN, Graphics.borderType(0, 1, 1)));
  expect(rows(0, 0, 6, 5)).toEqual(['111100', '100110', '111110', '011110', '000000']);
});

test('strings can be seen until they are covered, also after a trip through the hidden window', () => {
  const { window, act } = palm();
  act(() => {
    expect(Graphics.drawString('Plain', 3, 0)).toBe(3 + Graphics.getWidth('Plain'));
    Graphics.drawString(null, 0, 20, Graphics.INVERT);
    Graphics.copyOffScreenRegion(0, 0, 160, 15, 0, 50, Graphics.OVERWRITE, ON, OFF);
  });
  expect(window.describe()).toMatchObject({ kind: 'canvas', text: ['Plain', 'null'] });
  act(() => Graphics.clearScreen());
  expect(window.describe().text).toEqual([]);
  act(() => Graphics.copyOffScreenRegion(0, 50, 160, 15, 0, 90, Graphics.OR, OFF, ON));
  expect(window.describe().text).toEqual(['Plain']);
});

test('a frame is what is drawn on the visible window between two sleeps', () => {
  const { window, act } = palm();
  act(() => Graphics.clearScreen());
  const before = window.frames;
  act(function* () {
    for (let frame = 0; frame < 3; frame++) {
      Graphics.clearScreen();
      Graphics.drawLine(0, 0, 9, 9, Graphics.PLAIN);
      yield* pending(Thread.sleep(50));
    }
    Graphics.copyOffScreenRegion(0, 0, 9, 9, 0, 0, Graphics.OVERWRITE, ON, OFF);
  });
  expect(window.frames - before).toBe(3);
});

test('the picture survives a call, and takes in what was drawn meanwhile', () => {
  const { window, act, rows } = palm();
  act(() => Graphics.drawBitmap(0, 0, byte(0xa0)));
  act(() => window.setForeground(false));
  act(() => Graphics.drawBitmap(0, 1, byte(0x50)));
  act(() => window.setForeground(true));
  expect(rows(0, 0, 4, 2)).toEqual(['1010', '0101']);
});

test('the Spotlet that registered last gets the input, and the application buttons only if it asked', () => {
  const { window, act } = palm();
  const log = [];
  const spotlet = (name) =>
    new (class extends Spotlet {
      keyDown = (key) => void log.push(`${name} ${key}`);
      penDown = (x, y) => void log.push(`${name} down ${x},${y}`);
      penMove = (x, y) => void log.push(`${name} move ${x},${y}`);
      penUp = (x, y) => void log.push(`${name} up ${x},${y}`);
    })();
  const press = (...keys) => act(() => keys.forEach((key) => (window.keyDown(key), window.keyUp(key))));
  let first, second;
  act(() => (first = spotlet('a')).startApp());
  press('LEFT', 'FIRE', 'SOFT1');
  act(() => ((second = spotlet('b')).register(Spotlet.WANT_SYSTEM_KEYS), first.unregister()));
  press('LEFT', 'MENU');
  act(
    () => (['down', 'drag', 'up'].forEach((kind, i) => window.pointer(kind, i, 159)), window.typeText('x')),
  );
  act(() => second.unregister());
  press('FIRE');
  expect(log).toEqual(['a 11', 'b 516', 'b 261', 'b down 0,159', 'b move 1,159', 'b up 2,159', 'b 120']);
});

test('a click is shorter than a beep, and an unknown sound is silent', () => {
  const { act, sounds } = palm();
  act(() => [Graphics.SOUND_CLICK, Graphics.SOUND_INFO, 99].forEach((sound) => Graphics.playSound(sound)));
  expect(sounds).toHaveLength(2);
  expect(sounds[0].clip.duration).toBeLessThan(sounds[1].clip.duration);
});
