// Each reader does with a file what the product would. It throws only on a fault of Softkey's own.
import { readClip } from '#audio/clip';
import { Mixer } from '#audio/mixer';
import { SoundError } from '#audio/sound-error';
import { loadSoundFont } from '#audio/synth/soundfont';
import { DEVICES } from '#devices/index';
import { Session } from '#driver/session/session';
import { ImageError, decodeImage } from '#gfx/decode';
import { chooseDevice } from '#inspect/choose';
import { inspectSuite } from '#inspect/inspection';
import { InputError } from '#kernel';
import { suiteOf, type Suite } from '#suite/suite';
import { nodeHost } from '#tools/node/node-host';
import { openOnNode } from '#tools/node/install/node-bundle';

const inspect = (suite: Suite): unknown => inspectSuite(suite, DEVICES, chooseDevice(suite, DEVICES));

/** The errors of the host's engine, which no damage to a file should let through. */
const INTERNAL = /\b(Internal error|InternalError|TypeError|RangeError|SyntaxError|ReferenceError)\b/;
const PLAY_MS = 300;

export function isRefusal(error: unknown): boolean {
  return error instanceof InputError || error instanceof ImageError || error instanceof SoundError;
}

async function play(suite: Suite): Promise<void> {
  const { profile } = chooseDevice(suite, DEVICES);
  const session = await Session.start({
    phones: [{ suite, profile, host: nodeHost({ print() {} }) }],
  });
  await session.advance(PLAY_MS);
  const internal = session.handsets[0].report().errors.find(({ message }) => INTERNAL.test(message));
  if (internal) throw new Error(`${internal.message}\n${internal.stack}`);
}

export async function readBundle(jar: Uint8Array, jad?: Uint8Array): Promise<void> {
  inspect(await openOnNode({ jar, jad, fileName: 'mutant' }));
}

export async function readClass(suite: Suite, name: string, bytes: Uint8Array): Promise<void> {
  const mutant = suiteOf(suite.attributes, new Map([...suite.files, [name, bytes]]));
  inspect(mutant);
  await play(mutant);
}

export async function readImage(bytes: Uint8Array): Promise<void> {
  const { width, height, pixels } = decodeImage(bytes);
  if (pixels.length !== width * height) throw new Error(`${pixels.length} pixels for ${width}x${height}`);
}

export async function readSoundFont(bytes: Uint8Array): Promise<void> {
  const mixer = new Mixer(8000, await loadSoundFont(bytes));
  mixer.add({
    kind: 'midi',
    status: 0x90,
    data1: 69,
    data2: 127,
    time: 0,
    phone: 0,
    voice: 0,
    rate: 1,
    gain: 1,
  });
  await checkSamples(mixer);
}

export async function readSound(bytes: Uint8Array): Promise<void> {
  const mixer = new Mixer(8000);
  mixer.add({
    kind: 'play',
    clip: readClip(bytes),
    time: 0,
    phone: 0,
    voice: 0,
    from: 0,
    loops: -1,
    rate: 1,
    gain: 1,
  });
  await checkSamples(mixer);
}

async function checkSamples(mixer: Mixer): Promise<void> {
  await mixer.ready();
  if (!mixer.render(PLAY_MS).every((side) => side.every(Number.isFinite)))
    throw new Error('A sample is not a number');
}
