import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { DEVICES, deviceById } from '#devices/index';
import { chooseDevice } from '#inspect/choose';
import { misfits } from '#inspect/fit';
import { inspectSuite } from '#inspect/inspection';
import { suiteOf } from '#suite/suite';

const LCDUI = 'javax/microedition/lcdui';

/** A class file with no code, whose constants name these classes, methods and strings. */
function classFile(name, { parent = 'java/lang/Object', classes = [], calls = [], strings = [] } = {}) {
  const u2 = (value) => [value >> 8, value & 255];
  const pool = [];
  const add = (...entry) => u2(pool.push(entry));
  const text = (value) => add(1, ...u2(value.length), ...Buffer.from(value));
  const type = (value) => add(7, ...text(value));
  const head = [...type(name), ...type(parent)];
  for (const each of classes) type(each);
  for (const each of strings) add(8, ...text(each));
  for (const [owner, method, descriptor] of calls)
    add(10, ...type(owner), ...add(12, ...text(method), ...text(descriptor)));
  const start = [0xca, 0xfe, 0xba, 0xbe, 0, 3, 0, 45, ...u2(pool.length + 1)];
  return [`${name}.class`, Uint8Array.from([...start, ...pool.flat(), 0, 1, ...head, ...new Uint8Array(8)])];
}

/** An image whose header states this size. */
function picture(name, width, height) {
  const bytes = readFileSync('test/gfx/images/clear.gif');
  bytes.writeUInt16LE(width, 6);
  bytes.writeUInt16LE(height, 8);
  return [name, bytes];
}

const suite = (files, attributes = {}, known = {}) =>
  suiteOf(new Map(Object.entries({ 'MIDlet-1': 'A,,Main', ...attributes })), new Map(files), known);
const java = (main, ...files) => suite([classFile('Main', main), ...files]);
const script = (text) => suite([['s.js', Buffer.from(text)]], { 'Softkey-Script': 's.js' });
const needs = (each) => inspectSuite(each, DEVICES).apis.map(({ id, name }) => id ?? name);
const chosen = (each) => chooseDevice(each, DEVICES).profile;

test.each([
  [
    ['Main', 'getWidth', '()I'],
    ['cldc-1.0', 'midp-1.0'],
  ],
  [
    ['Main', 'setFullScreenMode', '(Z)V'],
    ['cldc-1.0', 'midp-2.0'],
  ],
  [
    [`${LCDUI}/Form`, 'getWidth', '()I'],
    ['cldc-1.0', 'midp-2.0'],
  ],
  [
    ['java/util/Random', 'nextInt', '()I'],
    ['cldc-1.0', 'midp-1.0'],
  ],
  [
    ['java/util/Random', 'nextInt', '(I)I'],
    ['cldc-1.1', 'midp-1.0'],
  ],
  [
    ['Main', 'scale', '(F)V'],
    ['cldc-1.1', 'midp-1.0'],
  ],
])('a Canvas that calls %j needs %j', (call, expected) => {
  expect(needs(java({ parent: `${LCDUI}/Canvas`, calls: [call] }))).toEqual(expected);
});

test('a handset without an API is a misfit, unless the code probes for it or never reaches it', () => {
  const classes = ['com/nokia/mid/ui/FullCanvas'];
  const probe = { calls: [['java/lang/Class', 'forName', '()V']], strings: ['com.nokia.mid.ui.DirectUtils'] };
  const motorola = deviceById('motorola-v3');
  expect(misfits(java({ classes }), motorola)).toEqual(['needs Nokia UI']);
  expect(misfits(java({ classes, ...probe }), motorola)).toEqual([]);
  expect(misfits(java({}, classFile('Unused', { classes })), motorola)).toEqual([]);
});

test('3D is named, and so are the limits of a handset', () => {
  const heavy = suite(
    [classFile('Main', { classes: ['javax/microedition/m3g/World'] })],
    {},
    { jarSize: 102_400 },
  );
  expect(misfits(heavy, deviceById('nokia-7210'))).toEqual([
    'needs Mobile 3D Graphics (M3G, JSR 184), which is not supported yet',
    "its JAR of 100 KB is over the handset's 64 KB",
  ]);
});

test('a script needs what it uses of its imports, and infrared rules out no handset', () => {
  const head = ['midp', 'bluetooth', 'infrared', 'nokia'].map(
    (name) => `var ${name} = require("softkey/${name}");\n`,
  );
  const old = script(
    `${head.join('')}new midp.List().append(); bluetooth.LocalDevice; infrared.InfraredReceiver;`,
  );
  expect(needs(old)).toEqual(['cldc-1.0', 'midp-1.0', 'jsr-82', 'infrared']);
  expect(misfits(old, deviceById('se-w300i'))).toEqual([]);
  expect(needs(script(`${head[0]}new midp.List().deleteAll();`))).toEqual(['cldc-1.0', 'midp-2.0']);
  expect(chosen(script('var palm = require("softkey/palm");\npalm.Spotlet;')).id).toBe('palm-v');
});

test('the default handset is left only for a reason', () => {
  expect(chosen(java({}, picture('icon', 128, 128), ['Broken.class', new Uint8Array(3)]))).toBe(
    deviceById('nokia-6300'),
  );
  expect(chosen(java({ classes: ['com/siemens/mp/game/Light'] })).id).toBe('siemens-s65');
  expect(chosen(java({}, picture('title', 176, 220))).id).toBe('se-k750i');
  expect(chosen(java({}, picture('card', 176, 220), picture('title', 200, 300))).id).toBe('nokia-6300');
  expect(chosen(suite([], { 'Nokia-MIDlet-Original-Display-Size': '128,128' })).id).toBe('nokia-6230');
  expect(chosen(script('class A {\n  pointerPressed(x, y) {\n  }\n}')).id).toBe('pocket-pc');
});

test('a midlet that fits no real handset gets what it lacks', () => {
  const { profile, reason } = chooseDevice(
    java({}, picture('title', 360, 640), picture('map', 4000, 300)),
    DEVICES,
  );
  expect(reason).toBe('title is 360x640; given a Canvas of 360x612, no quirks');
  expect([profile.fullScreen, profile.limits.heap]).toEqual([{ width: 360, height: 640 }, 12 * 2 ** 20]);
});

test('the screen is read from a file name, from packed images, and from many or turned backdrops', () => {
  const screen = (each) => Object.values(chosen(each).screen).slice(0, 2).join('x');
  const named = (fileName) => screen(suite([], {}, { fileName }));
  expect(['a/Game_176x208_s60.jar', '176x208/game.jar', 'game_100x100.jar'].map(named)).toEqual([
    '176x208',
    '240x320',
    '240x320',
  ]);
  const png = readFileSync('test/gfx/images/rgb.png');
  png.writeUInt32BE(128, 16);
  png.writeUInt32BE(160, 20);
  expect(screen(java({}, ['data.bin', Buffer.concat([Buffer.of(0x89, 0, 1), png])]))).toBe('128x160');
  const three = (width, height) => ['a', 'b', 'c'].map((name) => picture(name, width, height));
  expect(screen(java({}, picture('map', 400, 400), ...three(176, 220)))).toBe('176x220');
  expect(screen(java({ strings: ['drawRegion'] }, ...three(220, 176)))).toBe('176x220');
  expect(screen(java({}, ...three(220, 176)))).toBe('240x320');
  expect(screen(java({ classes: ['com/nokia/mid/ui/FullCanvas'] }, picture('title', 128, 128)))).toBe(
    '128x128',
  );
});

test("a size in the description is the screen's if some handset has it, and otherwise the Canvas's", () => {
  const described = (text) => chosen(suite([], { 'MIDlet-Description': text }));
  expect(described('Racing, 176x220').screen).toMatchObject({ width: 176, height: 220 });
  expect(described('For 160x110').canvas).toEqual({ width: 160, height: 110 });
  expect(described('Puzzles on 19x19 boards').screen).toMatchObject({ width: 240, height: 320 });
});

test('a handset that was chosen for its screen alone has no quirks', () => {
  expect(chosen(java({}, picture('title', 176, 220))).quirks).toEqual([]);
});

test('text that is placed without measuring gets small fonts', () => {
  const draw = [`${LCDUI}/Graphics`, 'drawString', '()V'];
  const medium = (...calls) => chosen(java({ calls })).fonts.medium;
  expect(medium(draw, [`${LCDUI}/Canvas`, 'getHeight', '()I'], [`${LCDUI}/Font`, 'getFont', '()V'])).toBe(15);
  expect(medium(draw, [`${LCDUI}/Font`, 'getHeight', '()I'])).toBe(21);
  expect(medium(draw, [`${LCDUI}/Font`, 'stringWidth', '()I'])).toBe(21);
  expect(medium()).toBe(21);
});

test('a backdrop that the Canvas would cut off gets a taller Canvas', () => {
  const height = (main, tall) => chosen(java(main, picture('sky', 240, tall))).canvas.height;
  expect([height({}, 248), height({}, 290), height({}, 320), height({}, 900)]).toEqual([248, 297, 297, 248]);
  expect(height({ strings: ['setFullScreenMode'] }, 320)).toBe(248);
});

test('sound needs MIDP 2.0, unless the script asks which profile it runs on', () => {
  const text = 'var midp = require("softkey/midp");\nmidp.Manager.playTone(60, 9, 9);';
  expect(needs(script(text))).toContain('midp-2.0');
  expect(needs(script(`${text} midp.System.getProperty("microedition.profiles");`))).toContain('midp-1.0');
});
