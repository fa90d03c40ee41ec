import { expect, test } from '@jest/globals';
import { deviceById } from '#devices/index';
import { misfits } from '#inspect/fit';
import { installFaults } from '#inspect/installs';
import { suiteOf } from '#suite/suite';
import { fixtureFiles } from '#test/jvm/run-java';
import { ClassWriter, u2, u4 } from '#tools/build/java/class-writer';

const STATED = {
  'MIDlet-1': 'Game, , Game',
  'MIDlet-Name': 'Game',
  'MIDlet-Vendor': 'Softkey',
  'MIDlet-Version': '1.0',
  'MicroEdition-Configuration': 'CLDC-1.0',
  'MicroEdition-Profile': 'MIDP-1.0',
};
const [OLD, NEW] = ['nokia-7210', 'nokia-6300'].map(deviceById);

/** A suite of one MIDlet, whose `startApp` has this code. */
function suiteWith(write, attributes = {}, version = 46) {
  const writer = new ClassWriter();
  const code = Buffer.from([...write(writer), 0xb1]);
  const body = Buffer.concat([u2(2, 1), u4(code.length), code, u2(0, 0)]);
  const methods = [writer.member(1, 'startApp', '()V', [writer.attribute('Code', body)])];
  const bytes = writer.finish({
    flags: 1,
    name: 'Game',
    parent: 'javax/microedition/midlet/MIDlet',
    interfaces: [],
    fields: [],
    methods,
    attributes: [],
  });
  bytes[7] = version;
  return suiteOf(new Map(Object.entries({ ...STATED, ...attributes })), new Map([['Game.class', bytes]]));
}

test('a suite that a handset takes has no faults', () => {
  expect(
    installFaults(
      suiteWith(() => []),
      OLD,
    ),
  ).toEqual([]);
});

test.each([
  ['a new class version', suiteWith(() => [], {}, 52), 'Game has class version 52'],
  [
    'a class literal',
    suiteWith((writer) => [0x12, writer.className('Game'), 0x57]),
    'Game.startApp has a class literal',
  ],
  [
    'a class of Java SE',
    suiteWith((writer) => [0xbb, ...u2(writer.className('java/lang/StringBuilder')), 0x57]),
    'it needs StringBuilder',
  ],
  ['no vendor', suiteWith(() => [], { 'MIDlet-Vendor': '' }), 'it does not state MIDlet-Vendor'],
  ['a version with a letter', suiteWith(() => [], { 'MIDlet-Version': 'm1' }), 'its MIDlet-Version m1'],
  [
    'a later profile',
    suiteWith(() => [], { 'MicroEdition-Profile': 'MIDP-2.0' }),
    'the handset has MIDP-1.0',
  ],
])('%s runs in Softkey, and does not install', (_, suite, reason) => {
  expect(misfits(suite, OLD)).toEqual([]);
  expect(installFaults(suite, OLD)).toEqual([expect.stringContaining(reason)]);
});

test('a JAR that was not preverified does not install', async () => {
  const files = new Map(Object.entries(await fixtureFiles('Scramble')));
  expect(installFaults(suiteOf(new Map(Object.entries(STATED)), files), NEW)).toContainEqual(
    expect.stringContaining('not preverified'),
  );
});

test('invokedynamic fits nothing', () => {
  expect(
    misfits(
      suiteWith(() => [0xba, 0, 1, 0, 0]),
      NEW,
    ),
  ).toEqual(['Game.startApp uses invokedynamic, which no handset has']);
});
