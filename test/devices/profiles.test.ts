import { expect, test } from '@jest/globals';
import { DEVICES, deviceById } from '#devices/index';
import { parseProfile } from '#devices/schema';
import { decodeText } from '#suite/text';

const parse = (data) => parseProfile(JSON.stringify(data), 'mine.json');

test('the built-in profiles pass the schema unchanged, and call their speed an estimate', () => {
  expect(new Set(DEVICES.map(({ id }) => id)).size).toBe(DEVICES.length);
  for (const device of DEVICES) {
    expect(parse(device)).toEqual(device);
    expect(device.estimates).toContain('cpu');
    for (const field of device.estimates) expect(device).toHaveProperty(field);
  }
});

test('only the Pocket PC and the Palm have infrared', () => {
  const ids = DEVICES.filter(({ apis }) => apis.includes('infrared')).map(({ id }) => id);
  expect(ids).toEqual(['palm-v', 'pocket-pc']);
});

test('a profile that extends another keeps its bars on a new screen', () => {
  const profile = parse({
    id: 'tall',
    extends: 'nokia-6300',
    screen: { height: 400 },
    limits: { heap: 4096 },
  });
  expect(profile.screen).toEqual({ width: 240, height: 400, bits: 24 });
  expect(profile.canvas).toEqual({ width: 240, height: 328 });
  expect(profile.limits).toEqual({ ...deviceById('nokia-6300').limits, heap: 4096 });
});

test.each(['utf8', 'utf16le'])('a profile saved as %s with a byte order mark reads the same', (encoding) => {
  const bytes = Buffer.from(`\ufeff${JSON.stringify(DEVICES[0], null, '\t')}\r\n`, encoding);
  expect(parseProfile(decodeText(bytes), 'mine.json')).toEqual(DEVICES[0]);
});

test.each([
  [{ pointer: undefined, pointr: true }, 'mine.json: pointr is not a field of a profile'],
  [{ fonts: { small: 9, medium: 12 } }, 'mine.json: fonts.large is missing'],
  [{ id: '../up' }, 'mine.json: id: Use lower-case'],
  [{ canvas: { width: 999, height: 99 } }, 'mine.json: canvas is larger than screen'],
])('a fault in a profile is named: %j', (change, message) => {
  expect(() => parse({ ...DEVICES[0], ...change })).toThrow(message);
});

test('a trailing comma is reported with its line', () => {
  expect(() => parseProfile('{\n"id": "a",\n}', 'mine.json')).toThrow('mine.json:3: not valid JSON');
});
