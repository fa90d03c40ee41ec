import { expect, test } from '@jest/globals';
import { decode, encode } from 'cborg/extended';
import fc from 'fast-check';
import { DEVICES } from '#devices/index';
import { InputError } from '#kernel';
import { suiteOf } from '#suite/suite';
import { nodeHost } from '#tools/node/node-host';
import { loadMidlet } from '#tools/node/open-midlet';
import { gzip } from '#tools/states/gzip';
import { isSameBuild } from '#tools/states/state';
import { decodeState, encodeState, packEnvelope, unpackEnvelope } from '#tools/states/state-file';
import { Timeline } from '#tools/states/timeline';

const suite = await loadMidlet('test/player/counter/Counter.jar');
const frontEnd = { phone: () => ({ host: nodeHost({ print() {} }) }) };
const setup = {
  phones: [{ suite, profile: DEVICES[0], entry: undefined }],
  seed: 1,
  epoch: undefined,
  cpu: 1,
  network: true,
};
const INPUTS = [
  { down: '1' },
  { up: '1' },
  { touch: [1, 2] },
  { paste: '\ud800' },
  'ring',
  'hangUp',
  { cpu: 2 },
  { sms: { port: 5, text: 'a' } },
  { refuseWrite: { number: 9, full: true } },
  { reply: { url: 'http://*', delay: 5, body: [1], conversation: [{ wait: 3 }, 'close'] } },
];

const timeline = await Timeline.start(setup, [], frontEnd);
timeline.isLive = true;
for (const input of INPUTS) {
  await timeline.session.advance(100);
  timeline.session.handsets[0].input(input);
}
const STATE = {
  ...timeline.state(),
  time: 1000,
  savedAt: 5,
  name: 'Boss',
  picture: 'data:image/png;base64,AAAA',
};
const reopened = (changes) => decodeState(encodeState({ ...STATE, ...changes }), 'x');

test('a state comes back whole, on every handset', () => {
  const { setup: back, ...rest } = reopened({});
  expect({ ...rest, setup }).toEqual(STATE);
  expect(back.phones[0].suite.hash).toBe(suite.hash);
  for (const profile of DEVICES)
    expect(reopened({ setup: { ...setup, phones: [{ suite, profile }] } }).setup.phones[0].profile).toEqual(
      profile,
    );
});

test('a file cannot make its suite built in, trusted or signed', () => {
  const content = decode(encodeState(STATE));
  Object.assign(content.suite, { builtIn: true, trusted: true, signer: 'someone' });
  const { builtIn, trusted, signer } = decodeState(encode(content), 'x').setup.phones[0].suite;
  expect([builtIn, trusted, signer]).toEqual([undefined, false, null]);
});

test.each([
  [{ time: 1001 * 3_600_000 }, 'over the limit of 1000 hours'],
  [{ history: [{ time: 2000, phone: 0, input: 'quit' }] }, 'entry 1 of its log'],
  [{ history: [{ time: 0, phone: 1, input: 'quit' }] }, 'entry 1 of its log'],
  [
    { history: [{ time: 0, phone: 0, input: { reply: { url: '*', body: { file: 'a' } } } }] },
    'entry 1 of its log',
  ],
  [{ history: [{ time: 0, phone: 0, input: { reply: { url: '*', handler: 0 } } }] }, 'entry 1 of its log'],
  [{ history: [{ time: 0.5, hashes: [] }] }, 'entry 1 of its log'],
  [
    { start: { scope: [['stores']], entries: [[['card', 'index'], Uint8Array.of(1)]] } },
    'its start is not valid',
  ],
  [{ picture: 'https://example.com/a.png' }, 'its picture is not valid'],
])('%j is refused', (changes, message) => {
  expect(() => reopened(changes)).toThrow(message);
});

test('a file that is not a state, is cut short or is newer says so', async () => {
  const file = await packEnvelope({ state: encodeState(STATE) });
  await expect(unpackEnvelope(Uint8Array.of(80, 75), 'x')).rejects.toThrow('x: not a save state');
  await expect(unpackEnvelope(await gzip(Uint8Array.of(1)), 'x')).rejects.toThrow('x: not a save state');
  await expect(unpackEnvelope(file.subarray(0, -20), 'x')).rejects.toThrow('cut short');
  await expect(unpackEnvelope(await gzip(encode({ softkeyState: 2 })), 'x')).rejects.toThrow(
    'needs a newer Softkey',
  );
});

test('a small file that would unpack to millions of values is refused', async () => {
  const lists = new Uint8Array(4_000_100).fill(0x80);
  lists[0] = 0x9f;
  await expect(unpackEnvelope(await gzip(lists), 'x')).rejects.toThrow('limit of 4 million values');
  const content = decode(encodeState(STATE));
  content.history.kinds = `[${'[],'.repeat(2_000_100)}[]]`;
  expect(() => decodeState(encode(content), 'x')).toThrow('limit of 4 million values');
});

test('code that a file hides beside the manifest makes it another build, and so is not run', () => {
  const changed = (attributes, files) =>
    suiteOf(new Map([...suite.attributes, ...attributes]), new Map([...suite.files, ...files]));
  const code = Uint8Array.of(1);
  expect(isSameBuild(suite, changed([['Level', '2']], [['META-INF/MANIFEST.MF', code]]))).toBe(true);
  expect(isSameBuild(suite, changed([], [['META-INF/Other.class', code]]))).toBe(false);
  expect(isSameBuild(suite, changed([['Softkey-Script', 'META-INF/MANIFEST.MF']], []))).toBe(false);
});

/** Every place in a tree of values, as its holder and its key. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test('a state with any value changed is refused, or replays', async () => {
  const values = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -2, max: 2000 }), fc.uint8Array());
  const property = fc.asyncProperty(fc.nat(), values, async (place, value) => {
    const content = decode(encodeState({ ...STATE, start: STATE.end }));
    const tree = { ...content, history: { ...content.history, kinds: JSON.parse(content.history.kinds) } };
    const places = placesIn(tree);
    const [holder, key] = places[place % places.length];
    holder[key] = value;
    try {
      const history = { ...tree.history, kinds: JSON.stringify(tree.history?.kinds) };
      const state = decodeState(encode({ ...tree, history }), 'x');
      const replayed = await Timeline.start(state.setup, state.start.entries, frontEnd);
      await replayed.replay(state.history, Math.min(state.time, 2000));
      expect(
        replayed.session.handsets[0].errors.filter(({ message }) => message.startsWith('Internal')),
      ).toEqual([]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.STATE_FUZZ_RUNS ?? 200) });
});
