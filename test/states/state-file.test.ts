import { expect, test } from '@jest/globals';
import { decode, encode } from 'cborg/extended';
import fc from 'fast-check';
import { DEVICES } from '#devices/index';
import { InputError } from '#kernel';
import { nodeHost } from '#tools/node/node-host';
import { loadMidlet } from '#tools/node/open-midlet';
import { gzip } from '#tools/states/gzip';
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
  Object.assign(content.suites[0], { builtIn: true, trusted: true, signer: 'someone' });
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

/** Every place in a tree of values, as its holder and its key. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test('a state with any value changed is refused, or replays', async () => {
  const values = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -2, max: 2000 }), fc.uint8Array());
  const property = fc.asyncProperty(fc.nat(), values, async (place, value) => {
    const content = decode(encodeState({ ...STATE, start: STATE.end }));
    const tree = { ...content, history: JSON.parse(content.history) };
    const places = placesIn(tree);
    const [holder, key] = places[place % places.length];
    holder[key] = value;
    try {
      const state = decodeState(encode({ ...tree, history: JSON.stringify(tree.history) }), 'x');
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
