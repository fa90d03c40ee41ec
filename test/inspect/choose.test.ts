import { describe, expect, test } from '@jest/globals';
import { DEVICES, deviceById } from '#devices/index';
import { Session } from '#driver/session/session';
import { runTrials } from '#driver/session/trial';
import { deviceNamed } from '#inspect/changes';
import { chooseByTrial, chooseDevice } from '#inspect/choose';
import { nodeHost, readAsset } from '#tools/node/node-host';
import { image, java, script } from './suites';

const chosen = (suite) => chooseDevice(suite, DEVICES).profile;
const tried = (suite) => chooseByTrial(suite, DEVICES, (choice) => runTrials(suite, choice, readAsset));
const sizeOf = ({ width, height }) => `${width}x${height}`;
const screenWith = (...files) => sizeOf(chosen(java('Adaptive', { files })).screen);

/** What a midlet prints on the handset that is chosen for it, or on `profile`. */
async function printed(suite, { keys = [], profile = null, cpu = 1 } = {}) {
  let output = '';
  const host = nodeHost({ print: (text) => (output += text) });
  const session = await Session.start({
    phones: [{ suite, profile: profile ?? (await tried(suite)).profile, host, cpu }],
  });
  await session.advance(10_000);
  for (const key of keys) {
    session.handsets[0].input({ down: key });
    await session.advance(100);
  }
  return output.trimEnd().split('\n');
}

describe('names', () => {
  test('a JAR name of a megabyte is read by its start', () => {
    const attributes = { 'MIDlet-Jar-URL': `rally_176x208_${'a'.repeat(1 << 20)}.jar` };
    expect(sizeOf(chosen(java('Adaptive', { attributes })).screen)).toBe('176x208');
  });

  test.each([
    ['Game_N7210.jar', 'nokia-7210+midp2'],
    ['Rally3_Nokia_N73_EN_IGP_V1.0.2.jar', 'nokia-n95'],
    ['Rally_SonyEricsson_K750i.jar', 'se-k750i'],
    ['RallyW810i.jar', 'se-k750i'],
    ['rally-nokia6230i.jar', 'nokia-6230i'],
    ['rally 6230.jar', 'nokia-6230'],
    ['Rally_Samsung_SGH-D900.jar', 'samsung-d900'],
    ['rally_MotoV3.jar', 'motorola-v3'],
    ['Rally_Motorola_L7.jar', 'motorola-v360'],
    ['rally_cx65.jad', 'siemens-s65'],
    ['Rally_LG_KG800.jar', 'lg-kg800'],
    ['Rally (Asha 305).jar', 'nokia-asha-311'],
    ['Rally_3120_classic.jar', 'nokia-6300'],
    ['Rally #2 (K800).jar', 'se-k800i'],
    ['http://example.com/Rally%206230.jar?from=a/b', 'nokia-6230'],
    ['Rally_S60.jar', 'nokia-n70'],
    ['rally_s60_3rd.jar', 'nokia-n95'],
    ['rally_240x320_touch.jar', 'nokia-x3-02+no-quirks'],
    ['rally_s40v3.jar', 'nokia-6300'],
    ['rally_s40v3_128x160.jar', 'nokia-5200'],
    ['Rally_S60v2.jar', 'nokia-n70'],
    ['rally_n-gage.jar', 'nokia-7650+midp2'],
    ['Rally_2_240_400_samsung.jar', 'samsung-s5230'],
    ['rally_176x204.jar', 'motorola-v360+no-quirks'],
    ['Ралли 176х208.jar', 'nokia-n70+no-quirks'],
    ['rally640x360.jar', 'nokia-5800+640x360_no-quirks'],
  ])('%s is for %s', (fileName, id) => {
    expect(chosen(java('Adaptive', { fileName })).id).toBe(id);
  });

  test.each([
    'Rally_v3.jar',
    'Rally_v300.jar',
    'Rally_1.0.6230.jar',
    'Football_2010.jar',
    'Racer5000.jar',
    'Go_19x19.jar',
    'Rally_SE.jar',
    '176x208/rally.jar',
  ])('%s says nothing', (fileName) =>
    expect(chooseDevice(java('Adaptive', { fileName }), DEVICES).reason).toBe('the default'),
  );

  test('the name of the JAR in a JAD counts, and a declared size counts for more', () => {
    const attributes = { 'MIDlet-Jar-URL': 'Rally_K750.jar' };
    expect(chosen(java('Adaptive', { attributes, fileName: 'game.jad' })).id).toBe('se-k750i');
    const declared = { 'Nokia-MIDlet-Original-Display-Size': '128,128' };
    expect(sizeOf(chosen(java('Adaptive', { attributes: declared, fileName: 'a_240x320.jar' })).screen)).toBe(
      '128x128',
    );
  });

  test("a size in the description is the screen's if some handset has it, and otherwise the Canvas's", () => {
    const described = (text) => chosen(java('Adaptive', { attributes: { 'MIDlet-Description': text } }));
    expect(sizeOf(described('Racing, 176x220').screen)).toBe('176x220');
    expect(sizeOf(described('For 160x110').canvas)).toBe('160x110');
  });

  test('a model is the only clue that a Nokia game needs', async () => {
    expect(await printed(java('NokiaSize', { fileName: 'Game_N7210.jar' }))).toEqual(['128x128']);
  });
});

describe('images', () => {
  test('a backdrop gives the screen, also beside a sprite sheet', async () => {
    expect(await printed(java('NokiaSize', { files: [image('title.png', 96, 65)] }))).toEqual(['96x65']);
    const files = [image('title.png', 176, 208), image('sheet.png', 300, 300)];
    expect(await printed(java('NokiaSize', { files }))).toEqual(['176x208']);
  });

  test('a square, or a part of a larger picture, does not', () => {
    expect(screenWith(image('texture.png', 128, 128), ['Broken.class', new Uint8Array(3)])).toBe('240x320');
    expect(screenWith(...['a', 'b', 'c'].map((name) => image(name, 128, 128)))).toBe('240x320');
    expect(screenWith(image('card.png', 176, 220), image('table.png', 200, 300))).toBe('240x320');
  });

  test('a backdrop is found in a pack, even without its signature', () => {
    const [, png] = image('', 128, 160);
    expect(screenWith(['data', Buffer.concat([Buffer.of(0x89, 0, 1), png.subarray(8)])])).toBe('128x160');
  });

  test('the maker whose sounds it has decides between handsets with one screen', () => {
    const files = [image('title.png', 176, 220), ['a', Buffer.from('MMMD')], ['b', Buffer.from('MMMD')]];
    expect(chosen(java('Adaptive', { files })).maker).toMatch(/Samsung|LG/);
  });
});

describe('code', () => {
  test("a game that compares Motorola's key codes gets them", async () => {
    expect(await printed(java('MotorolaKeys'), { keys: ['FIRE', 'SOFT1'] })).toEqual(['select', 'menu']);
    expect(chosen(java('MotorolaKeys', { fileName: 'a_128x128.jar' })).id).toBe('motorola-c380');
  });

  test.each(['AnyKeys', 'NoKeys', 'GestureProbe', 'Guarded', 'Portable'])(
    '%s stays on the usual handset',
    async (midlet) => {
      expect((await tried(java(midlet))).profile).toMatchObject({ name: 'Nokia 6300', pointer: false });
    },
  );

  test('key codes count also without their sign, in a method that is handed the key, and in a JAD', () => {
    expect(chosen(java('UnsignedKeys')).keys).toMatchObject({ SOFT1: -21, FIRE: -20 });
    const attributes = { 'Left-Softkey': '-202', 'Right-Softkey': '-203' };
    expect(chosen(java('Adaptive', { attributes })).maker).toBe('LG');
  });

  test('the constants with which it clears the screen give the size', () => {
    expect(chooseDevice(java('ClearsScreen'), DEVICES)).toMatchObject({
      reason: 'its code fills 176x220; given a taller Canvas, no quirks',
      isClear: true,
    });
  });

  test('a script gets the handset with its API, or with a pointer if it takes no keys', () => {
    expect(chosen(script('var palm = require("softkey/palm");\npalm.Spotlet;')).id).toBe('palm-v');
    expect(chosen(script('class A {\n  pointerPressed(x, y) {\n  }\n}')).pointer).toBe(true);
  });
});

describe('trials', () => {
  test('there is none for a midlet that lays itself out and hides nothing', () => {
    expect(chooseDevice(java('Adaptive'), DEVICES)).toMatchObject({ reason: 'the default', isClear: true });
  });

  test('they show the size of a fixed layout', async () => {
    expect((await tried(java('FixedLayout'))).reasons).toEqual(['it draws on 128x160']);
  });

  test('they show that a landscape picture is drawn turned', async () => {
    expect(sizeOf(chosen(java('Sideways')).screen)).toBe('320x240');
    expect(sizeOf((await tried(java('Sideways'))).profile.screen)).toBe('240x320');
  });

  test('they find a screen on which the midlet does not throw', async () => {
    const { profile, reasons } = await tried(java('Fussy'));
    expect(reasons[0]).toMatch(/^it throws on 240x320 and not on /);
    expect(profile.canvas.height).toBeLessThan(230);
  });

  test("they show that a maker's class is needed after all", async () => {
    const { profile, reasons } = await tried(java('SiemensOnly'));
    expect([profile.maker, ...reasons]).toEqual(['Siemens', "it fails without Siemens's classes"]);
  });
});

describe('a handset that nobody named', () => {
  test('has a heap that grows to 64 MB and a store that grows, under its own id', async () => {
    expect(chosen(java('Hungry')).id).toBe('nokia-6300');
    expect(await printed(java('Hungry'))).toEqual(['allocated', 'stored', 'java.lang.OutOfMemoryError']);
    expect(await printed(java('Hungry'), { profile: deviceById('nokia-6300') })).toEqual(['']);
  });

  test("finishes a software renderer's frame in a fraction of the time, unless its speed is scaled", async () => {
    const frameTime = async (options) => Number((await printed(java('Renderer'), options))[0]);
    // 240 x 248 pixels of 40 steps are over 30 million bytecodes, of which the handset runs 12 million a second.
    expect(await frameTime({ profile: deviceById('nokia-6300') })).toBeGreaterThan(2500);
    expect(await frameTime({ cpu: 2 })).toBeGreaterThan(1250);
    expect(await frameTime({})).toBeLessThan(100);
  });

  test.each([
    ['Unmeasured', {}, 'nokia-6300+small-fonts'],
    ['Adaptive', { files: [image('sky.png', 240, 290)] }, 'nokia-6300+tall-canvas'],
    ['ClearsScreen', { fileName: 'a_V3i.jar' }, 'motorola-v360+no-status-bar_tall-canvas'],
    ['Needy', { fileName: 'a_3510i.jar' }, 'nokia-3510i+midp2'],
    ['NokiaSize', { fileName: 'a_E398.jar' }, 'motorola-e398+nokia-ui'],
    ['Portable', { fileName: 'a_K750.jar' }, 'se-k750i+no-quirks_siemens'],
  ])('is given what %s lacks, under an id that rebuilds it', (midlet, parts, id) => {
    const { growth: _, ...profile } = chosen(java(midlet, parts));
    expect(profile.id).toBe(id);
    expect(deviceNamed(id, DEVICES)).toEqual(profile);
  });
});
