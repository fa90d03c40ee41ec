import { renameSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { DEVICES, deviceById } from '#devices/index';
import { parseProfile } from '#devices/schema';
import { profileWith, suiteWith } from '#driver/session/settings';
import { changed, deviceNamed } from '#inspect/changes';
import { suiteOf } from '#suite/suite';
import { scratch } from '#test/support/cli';
import { launchSource, midletSource } from '#test/support/midlet';
import { loadDevice } from '#tools/node/open-device';

const usual = deviceById('nokia-6300');

const REPORTER = midletSource(
  `const canvas = new Blank();
   canvas.setFullScreenMode(true);
   Display.getDisplay(this).setCurrent(canvas);
   const heap = Runtime.getRuntime().totalMemory();
   console.log([canvas.getWidth(), canvas.getHeight(), heap, System.getProperty('microedition.locale'), this.getAppProperty('Level')].join());`,
  'class Blank extends Canvas { paint() {} }',
);
const REPORT = '208,208,3145728,de-DE,007\n';

test('the id of a changed handset rebuilds it, is safe in a path, and names a valid profile', () => {
  const side = fc.integer({ min: 64, max: 2048 });
  const changes = fc.record(
    {
      screen: fc.record({ width: side, height: side }, { noNullPrototype: true }),
      heap: fc.integer({ min: 1024, max: 2 ** 30 }),
      features: fc.subarray([
        'midp2',
        'pointer',
        'small-fonts',
        'tall-canvas',
        'no-quirks',
        'siemens',
        'jsr-82',
      ]),
    },
    { requiredKeys: [] },
  );
  const rebuilds = fc.property(fc.constantFrom(...DEVICES), changes, (device, wanted) => {
    const { profile } = changed(device, wanted);
    expect(profile.id).toMatch(/^[a-z\d-]+(\+[a-z\d_-]+)?$/);
    expect(deviceNamed(profile.id, DEVICES)).toEqual(profile);
    expect(parseProfile(JSON.stringify(profile), 'saved.json')).toEqual(profile);
  });
  fc.assert(rebuilds, { seed: 1 });
});

test('a setting takes the place of a change that the handset has, and one that changes nothing leaves its id', () => {
  const given = deviceNamed('nokia-6300+400x240_pointer', DEVICES);
  expect(profileWith(given, { screen: '208 X 208', heap: '1.5mb' }, DEVICES).id).toBe(
    'nokia-6300+208x208_heap-1536kb_pointer',
  );
  expect(profileWith(usual, { screen: '240x320', heap: '2MB', properties: { a: 'b' } }, DEVICES).id).toBe(
    'nokia-6300',
  );
});

test('a heap that was set does not grow', () => {
  const chosen = { ...usual, growth: { heap: 2 ** 26, store: 2 ** 24 } };
  expect(profileWith(chosen, { heap: '3MB' }, DEVICES).growth.heap).toBe(3 * 2 ** 20);
  expect(profileWith(chosen, { screen: '208x208' }, DEVICES).growth.heap).toBe(2 ** 26);
});

test.each([
  [{ screen: '208' }, 'screen: expected a size such as 208x208, with sides from 64 to 2048, but it is "208"'],
  [{ screen: '9999x320' }, 'screen: expected a size'],
  [{ heap: 3 }, 'heap: expected a size such as 3MB'],
  [{ properties: ['a=b'] }, 'properties: expected names that each have a text'],
])('a bad setting is named: %j', (settings, message) => {
  expect(() => profileWith(usual, settings, DEVICES)).toThrow(message);
});

test('an unknown default encoding is refused', async () => {
  const properties = { 'microedition.encoding': 'russian' };
  await expect(launchSource(REPORTER, { properties })).rejects.toThrow('"russian" is not an encoding');
});

test('a bad change in an id is named, and so is the nearest handset to a model', async () => {
  await expect(loadDevice('nokia-n73')).rejects.toThrow('The nearest handset is "nokia-n95".');
  await expect(loadDevice('nokia-6300+208x208_touch')).rejects.toThrow('"touch" is not a change');
});

test('the attributes of a trusted suite can be added to, but not changed', () => {
  const suite = suiteOf(new Map([['MIDlet-Name', 'Bank']]), new Map(), { trusted: true, signer: 'ab' });
  expect(suiteWith(suite, { attributes: { Level: '2' } })).toMatchObject({ name: 'Bank', trusted: true });
  expect(() => suiteWith(suite, { attributes: { 'MIDlet-Name': 'Other' } })).toThrow('signed and trusted');
});

test('the settings reach a midlet from launch', async () => {
  const phone = await launchSource(REPORTER, {
    screen: '208x208',
    heap: '3MB',
    properties: { 'microedition.locale': 'de-DE' },
    attributes: { Level: '007' },
  });
  expect([phone.output, phone.report.device]).toEqual([REPORT, 'nokia-6300+208x208_heap-3mb']);
});

test('the settings reach a midlet from the command line, and from the flow that it records', () => {
  const folder = scratch({ 'game.ts': REPORTER });
  const settings = '--screen 208x208 --heap 3MB --property microedition.locale=de-DE --attribute Level=007';
  const run = folder.softkey(
    ...`run game.ts --headless --for 1s --record a.flow.yaml ${settings}`.split(' '),
  );
  expect(run.stdout).toBe(REPORT);
  folder.write('a.flow.yaml', `${folder.read('a.flow.yaml').replace('"007"', '007')}  - see: never\n`);
  const { stdout } = folder.softkey('test', '--junit', 'junit.xml');
  expect(stdout).toContain('a.flow.yaml on nokia-6300+208x208_heap-3mb');
  expect(folder.read('junit.xml')).toContain(REPORT);
});

test('a project opens on the handset that its midlet.json names, which must exist', () => {
  const folder = scratch({ 'main.ts': REPORTER, 'midlet.json': '{ "device": "se-k750i+208x208" }' });
  expect(folder.softkey('run', '.', '--headless').stderr).toContain(
    'Running on se-k750i+208x208: its project names it',
  );
  folder.write('midlet.json', '{ "device": "se-k751i" }');
  expect(folder.softkey('run', '.', '--headless').stderr).toContain('unknown device "se-k751i"');
});

test('screenshots under the id of another handset are pointed out, with the steps', () => {
  const folder = scratch({
    'game.ts': REPORTER,
    'a.flow.yaml': 'midlet: game.ts\nsteps:\n  - screenshot: first\n',
  });
  folder.softkey('test', '--update');
  renameSync(folder.path('screenshots/a/nokia-6300'), folder.path('screenshots/a/se-k800i'));
  expect(folder.softkey('test').stdout).toContain(
    'It exists for se-k800i, but no handset is named, and the one that is chosen is now nokia-6300. ' +
      'To stay on the old handset, add "devices: se-k800i".',
  );
});
