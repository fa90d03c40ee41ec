import { expect, test } from '@jest/globals';
import { DEVICES, deviceById } from '#devices/index';
import { chooseDevice } from '#inspect/choose';
import { misfits } from '#inspect/fit';
import { inspectSuite } from '#inspect/inspection';
import { image, java, script } from './suites';

const inspect = (suite) => inspectSuite(suite, DEVICES, chooseDevice(suite, DEVICES));
const needs = (suite) => inspect(suite).apis.map(({ id, name }) => id ?? name);
const misfitsOn = (id, suite) => misfits(suite, deviceById(id));

/** The suite with one name in one of its classes replaced by another of the same length. */
function patched(midlet, from, to) {
  const suite = java(midlet);
  const bytes = Buffer.from(suite.files.get(`${midlet}.class`));
  bytes.write(to, bytes.indexOf(from));
  suite.files.set(`${midlet}.class`, bytes);
  return suite;
}

test('the versions are those that the members need, whatever the attributes say', () => {
  expect(needs(java('ClearsScreen'))).toEqual(['cldc-1.0', 'midp-1.0']);
  expect(misfitsOn('nokia-7210', java('Needy')).sort()).toEqual([
    'needs CLDC 1.1 (Random.nextInt)',
    'needs MIDP 2.0 (Form.deleteAll)',
  ]);
});

test('a handset without an API is a misfit, unless the code copes without it or never reaches it', () => {
  expect(misfitsOn('motorola-v3', java('NokiaSize'))).toEqual(['needs Nokia UI']);
  for (const midlet of ['GestureProbe', 'Guarded', 'Portable']) {
    expect(misfitsOn('motorola-v3', java(midlet))).toEqual([]);
  }
  expect(inspect(java('Guarded')).apis.filter(({ optional }) => optional)).toMatchObject([
    { id: 'samsung' },
    { id: 'siemens' },
  ]);
});

test('a class that is missing from the JAR fits no handset', () => {
  const suite = java('Needy');
  suite.files.delete('Needy$Library.class');
  expect(inspect(suite).devices.filter(({ fits }) => fits)).toEqual([]);
  expect(misfitsOn('nokia-6300', suite)).toEqual([
    'needs the class Needy$Library, which neither the JAR nor the handset has',
  ]);
});

test.each([
  ['toUpperCase', 'toTitleCase', 'String.toTitleCase'],
  ['roll', 'toss', 'Needy$Library.toss'],
])('a call of a missing method fits no handset: %s', (from, to, missing) => {
  expect(misfitsOn('nokia-6300', patched('Needy', from, to))).toEqual([
    `needs ${missing}, which neither the JAR nor the handset has`,
  ]);
});

test('an API that Softkey lacks is named, and so are the limits of a handset', () => {
  expect(
    misfitsOn(
      'nokia-6300',
      patched('Needy', 'javax/microedition/lcdui/Form', 'javax/microedition/m2g/SVGImg'),
    ),
  ).toEqual(['needs Scalable 2D Vector Graphics (SVG, JSR 226), which is not supported yet']);
  const heavy = java('ClearsScreen', { jarSize: 102_400, files: [image('map.png', 800, 400)] });
  expect(misfitsOn('nokia-7210', heavy)).toEqual([
    "its JAR of 100 KB is over the handset's 64 KB",
    'map.png (800x400) is over the heap of 200 KB',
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
  expect(misfitsOn('se-w300i', old)).toEqual([]);
  expect(needs(script(`${head[0]}new midp.List().deleteAll();`))).toEqual(['cldc-1.0', 'midp-2.0']);
});

test('sound needs MIDP 2.0 or JSR 135, unless the script asks which profile it runs on', () => {
  const text = 'var midp = require("softkey/midp");\nmidp.Manager.playTone(60, 9, 9);';
  expect(needs(script(text))).toContain('midp-2.0');
  expect(misfitsOn('se-t610', script(text))).toEqual([]);
  expect(needs(script(`${text} midp.System.getProperty("microedition.profiles");`))).toContain('midp-1.0');
});
