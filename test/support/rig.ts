import { readFileSync } from 'node:fs';
import { OPTIONAL_APIS, loadApis } from '#api/registry';
import { Kernel, MemoryStorage, Phone, attempt, sequence } from '#kernel';

await loadApis(OPTIONAL_APIS.filter(({ schemes }) => schemes !== undefined));

/** A handset for unit tests, so that their expected values do not move when a real profile is corrected. */
export const TEST_PROFILE = {
  id: 'test-handset',
  name: 'Test handset',
  screen: { width: 240, height: 320, bits: 24 },
  canvas: { width: 240, height: 248 },
  fullScreen: { width: 240, height: 320 },
  fonts: { small: 18, medium: 21, large: 26 },
  pointer: false,
  keypad: 'phone',
  keys: { UP: -1, DOWN: -2, LEFT: -3, RIGHT: -4, FIRE: -5, SOFT1: -6, SOFT2: -7, CLEAR: -8 },
  gameKeys: ['7', '9', 'STAR', 'POUND'],
  cldc: '1.1',
  midp: '2.0',
  apis: OPTIONAL_APIS.map(({ id }) => id),
  properties: { 'microedition.platform': 'Test', 'microedition.encoding': 'ISO-8859-1' },
  limits: { heap: 2 * 1024 * 1024, store: 512 * 1024 },
  cpu: { bytecodesPerSecond: 10_000_000, cyclesPerDrawCall: 40, pixelsPerCycle: 8 },
  quirks: [],
  estimates: [],
};

/** A phone with no midlet, on which a test calls the API directly. Rigs that share a `kernel` can reach each other. */
export function rig({
  profile = {},
  host = {},
  files = {},
  attributes = {},
  kernel = new Kernel(1, Date.UTC(2007, 5, 15, 12)),
} = {}) {
  const printed = { out: '', err: '' };
  const phone = new Phone(kernel, {
    index: kernel.phones.length,
    profile: { ...TEST_PROFILE, ...profile },
    host: {
      storage: new MemoryStorage(),
      print: (text, stream) => (printed[stream] += text),
      asset: (name) => readFileSync(`assets/${name}`),
      ...host,
    },
    suite: {
      attributes: new Map(
        Object.entries({ 'MIDlet-Name': 'Test', 'MIDlet-Vendor': 'Softkey', ...attributes }),
      ),
      files: new Map(Object.entries(files)),
      signer: null,
      trusted: false,
    },
  });

  const advance = (ms) => kernel.run(kernel.now + ms);

  /** Runs a function, or a generator that blocks with `yield* pending(...)`, on the phone. Gives its result. */
  function run(body, limit = 600_000) {
    let outcome;
    const start = () => {
      const result = body();
      return result?.[Symbol.toStringTag] === 'Generator' ? sequence(result) : result;
    };
    const succeed = (value) => void (outcome = { value });
    phone.post(() => attempt(start, succeed, (error) => void (outcome = { error })));
    for (let waited = 0; !outcome; waited++) {
      if (waited > limit) throw new Error(`Still blocked after ${limit} ms`);
      advance(1);
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }

  return { kernel, phone, printed, advance, run };
}
