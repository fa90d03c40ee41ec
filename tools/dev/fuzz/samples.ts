import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BasicSoundBank } from 'spessasynth_core';
import { describeJar } from '#suite/pack';
import { readUserFile } from '#tools/node/files';
import { openBundle } from '#tools/node/install/open';
import { readBundle as findBundle } from '#tools/node/install/local';
import { m3gSamples, ownM3gSamples } from './m3g';
import { exchangedSamples } from './exchanged-files';
import { mascotSample, ownMascotSamples } from './mascot';
import { readBundle, readClass, readImage, readSound, readSoundFont } from './readers';
import { storeSamples } from './stores';

export const KINDS = [
  'jar',
  'jad',
  'class',
  'image',
  'sound',
  'store',
  'm3g',
  'mascot',
  'exchanged',
  'soundfont',
] as const;

export interface Sample {
  readonly kind: (typeof KINDS)[number];
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Takes a damaged copy of `bytes`. */
  read(bytes: Uint8Array): Promise<void>;
}

function mediaSample(name: string, bytes: () => Uint8Array): Sample[] {
  if (/\.(png|jpe?g|gif|bmp)$/i.test(name))
    return [{ kind: 'image', name, bytes: bytes(), read: readImage }, ...mascotSample(name, bytes)];
  if (/\.(wav|midi?|mmf|spf|imy|mp3|amr)$/i.test(name))
    return [{ kind: 'sound', name, bytes: bytes(), read: readSound }];
  return [...m3gSamples(name, bytes), ...mascotSample(name, bytes)];
}

async function bundleSamples(path: string): Promise<Sample[]> {
  const suite = await openBundle(path);
  const { jar, jad: given } = findBundle(path);
  if (given) return [{ kind: 'jad', name: path, bytes: given, read: (bytes) => readBundle(jar, bytes) }];
  const jad = describeJar(suite, 'mutant.jar', jar.length, new Map());
  return [
    { kind: 'jar', name: path, bytes: jar, read: readBundle },
    { kind: 'jad', name: `the JAD of ${path}`, bytes: jad, read: (bytes) => readBundle(jar, bytes) },
    ...[...suite.files].flatMap(([name, bytes]): Sample[] =>
      name.endsWith('.class')
        ? [
            {
              kind: 'class',
              name: `${path}:${name}`,
              bytes,
              read: (mutant) => readClass(suite, name, mutant),
            },
          ]
        : mediaSample(`${path}:${name}`, () => bytes),
    ),
  ];
}

async function soundFontSample(): Promise<Sample> {
  const bytes = new Uint8Array(await BasicSoundBank.getSampleSoundBankFile());
  return { kind: 'soundfont', name: 'a sawtooth wave', bytes, read: readSoundFont };
}

/** The samples in these files and folders, with what their JARs hold. */
export async function samplesIn(paths: readonly string[]): Promise<Sample[]> {
  const within = (folder: string): string[] =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const samples = [
    ...storeSamples(),
    ...exchangedSamples(),
    await soundFontSample(),
    ...ownM3gSamples(),
    ...ownMascotSamples(),
  ];
  for (const path of paths.flatMap((each) => (statSync(each).isDirectory() ? within(each).sort() : each))) {
    samples.push(
      ...(/\.ja[rd]$/i.test(path) ? await bundleSamples(path) : mediaSample(path, () => readUserFile(path))),
    );
  }
  return samples;
}
