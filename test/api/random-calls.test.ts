// Calls every member of the makers' and the smaller APIs, in random order and with random arguments of the listed
// types. Whatever is wrong with a call, the midlet must get a Java exception, and never an error of the engine.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { ByteArrayInputStream, ByteArrayOutputStream } from '#api/java/io/index';
import { Throwable } from '#api/java/lang/index';
import { Connector } from '#api/javax/microedition/io/index';
import { Canvas, Font, Image } from '#api/javax/microedition/lcdui/index';
import { Manager } from '#api/javax/microedition/media/index';
import { listedClasses, readListing } from '#api/listing';
import { OPTIONAL_APIS, codeOf, loadApis } from '#api/registry';
import { attempt } from '#kernel';
import { rig } from '#test/support/rig';

const CALLS = Number(process.env.CALLS ?? 1500);
const APIS = OPTIONAL_APIS.filter(({ id }) =>
  /^(siemens|samsung|lg|vodafone|sprint|motorola|nokia-(ui-later|frame)|jsr-(179|256|75-pim|205|234|82-obex))/.test(
    id,
  ),
);
await loadApis(APIS);

const SOUND = new Uint8Array(readFileSync('test/audio/files/tone.mmf'));
const ENDS_MIDLET = /^(MIDlet.notifyDestroyed|Call.start|Phone.invokeWAPBrowser)$/;
const NUMBERS = [0, 0, 1, 1, 1, 2, 3, 8, 8, 16, 100, 103, 106, 115, -1, 0x7fffffff, -0x80000000];
const TEXTS = [
  'a',
  '',
  '/a.mmf',
  'resource:///a.mmf',
  '12',
  '1.5',
  'UTF-8',
  'acceleration',
  'to',
  'mms://+44123',
  'INTERNAL:',
  'VCARD/2.1',
];

function seeds() {
  const image = Image.createImage(16, 16);
  const canvas = new (class extends Canvas {
    paint() {}
  })();
  const player = Manager.createPlayer('device://midi');
  player.realize();
  return [
    image,
    image.getGraphics(),
    Image.createImage(image),
    Font.getDefaultFont(),
    canvas,
    player,
    ...player.getControls(),
  ].concat(
    [new ByteArrayInputStream(new Int8Array(SOUND)), new ByteArrayOutputStream()],
    [Connector.open('sensor:acceleration'), Connector.open('mms://:a').newMessage('multipart')],
  );
}

/** The simple names of the classes and interfaces that an object belongs to. */
function typesOf(object) {
  const names = ['Object'];
  for (let type = object.constructor; type?.name; type = Object.getPrototypeOf(type))
    names.push(type.name.replace(/^_|\d+$/g, ''), ...(type.interfaces ?? []));
  return names.map((name) => name.replace(/.*\//, ''));
}

test.each(APIS)('no use of $id gives an error of the engine', (api) => {
  const { phone, run, advance } = rig({ files: { 'a.mmf': SOUND } });
  const { exports, packages } = codeOf(api);
  let state = 1;
  const pick = (list) => list[(state = (state * 48271) % 0x7fffffff) % list.length];
  const pool = new Map();
  const keep = (value) => {
    if (Array.isArray(value)) value.forEach(keep);
    else if (typeof value === 'object' && value !== null)
      for (const name of typesOf(value)) pool.set(name, [...(pool.get(name) ?? []).slice(-9), value]);
  };
  keep(run(seeds));

  function argumentOf(type) {
    if (type.length === 1)
      return type === 'Z' ? pick([true, false]) : type === 'B' ? pick([0, 1, -1]) : pick(NUMBERS);
    if (pick(NUMBERS) === -1) return null;
    if (type === '[B') return pick([new Int8Array(SOUND), new Int8Array(0), new Int8Array(64).fill(1)]);
    if (type[0] === '[')
      return ({ '[I': Int32Array, '[C': Uint16Array }[type] ?? Array).from(
        { length: pick([0, 3, 3, 256]) },
        () => argumentOf(type.slice(1)),
      );
    if (type.endsWith('/String;')) return pick(TEXTS);
    if (type.endsWith('Listener;'))
      return new Proxy(
        {},
        { get: (_, name) => (name === 'then' || name === 'constructor' ? undefined : () => {}) },
      );
    const candidates = pool.get(type.replace(/.*\/|;/g, '')) ?? [];
    // Siemens has classes of its own that are called Image.
    return (
      pick(
        candidates.filter((each) => each instanceof Image === (type === 'Ljavax/microedition/lcdui/Image;')),
      ) ?? null
    );
  }

  const members = listedClasses(api.signatures).flatMap((path) => {
    const [, folder, simpleName] = /(.*)\/(.*)/.exec(path);
    const type = packages?.[folder]?.[simpleName] ?? exports[simpleName];
    const listing = readListing(api.signatures, path);
    const isCallable = ({ kind, name }) =>
      kind === 'method' &&
      !ENDS_MIDLET.test(`${simpleName}.${name}`) &&
      !(name === '<init>' && listing.modifiers.includes('abstract'));
    const methods = listing.members.filter(isCallable);
    return methods.map((method) => ({ ...method, type, simpleName, path }));
  });
  const faults = new Map();
  for (let count = 0; count < CALLS; count++) {
    const { name, descriptor, modifiers, type, simpleName, path } = pick(members);
    const isOwn = (object) =>
      typeof type === 'function'
        ? object instanceof type
        : object.constructor.interfaces?.includes(path) || typeof object[name] === 'function';
    const receiver =
      name === '<init>' || modifiers.includes('static')
        ? type
        : pick((pool.get(simpleName) ?? []).filter(isOwn));
    if (receiver === undefined || (name !== '<init>' && receiver[name] === undefined)) continue;
    const values = (descriptor.split(')')[0].match(/\[*(L[^;]+;|[A-Z])/g) ?? []).map(argumentOf);
    const note = (error) => {
      if (!(error instanceof Throwable)) faults.set(`${simpleName}.${name}${descriptor}`, String(error));
    };
    phone.post(() =>
      attempt(() => (name === '<init>' ? new type(...values) : receiver[name](...values)), keep, note),
    );
    advance(5);
  }
  expect([...faults]).toEqual([]);
  expect(phone.stopped).toBe(false);
  expect(phone.errors.map(({ message }) => message)).toEqual([]);
});
