import { chooseDevice } from '#inspect/choose';
import { parseAttributes } from '#suite/attributes';
import { LIMITS, checkSize } from '#suite/limits';
import { type Bundle, openSuite } from '#suite/open';
import { summaryOf } from '../contracts/game-summary';
import type { GameSummary } from '../contracts/site';
import { addGame } from './library';
import { showError } from './notices';
import { site } from './site';
import { bytesOf } from './user-files';

interface Descriptor {
  readonly file: File;
  readonly bytes: Uint8Array;
  /** The last part of its MIDlet-Jar-URL. */
  readonly jarName: string;
}

/** JADs whose JAR has not been dropped yet. A page can neither look beside a file nor trust an old URL. */
let waiting: Descriptor[] = [];

const stemOf = (name: string): string => name.replace(/\.ja[dr]$/i, '').toLowerCase();

async function describe(file: File): Promise<Descriptor> {
  checkSize(file.name, 'the JAD', file.size, LIMITS.descriptorBytes);
  const bytes = await bytesOf(file);
  const url = parseAttributes(bytes, file.name).get('MIDlet-Jar-URL') ?? '';
  return { file, bytes, jarName: url.replace(/[?#].*/, '').replace(/.*[/\\]/, '') };
}

async function add(file: File, descriptor: Descriptor | undefined): Promise<GameSummary> {
  checkSize(file.name, 'the JAR', file.size, LIMITS.jarBytes);
  const bundle: Bundle = { jar: await bytesOf(file), jad: descriptor?.bytes, fileName: file.name };
  const suite = await openSuite(bundle);
  const summary = summaryOf(suite.hash, suite, chooseDevice(suite, site.devices).profile, site.devices);
  await addGame(summary, bundle);
  return summary;
}

/** Adds each JAR to the library, with its JAD if it has one. A bad file is reported, and the rest go on. */
export async function addFiles(files: readonly File[]): Promise<GameSummary[]> {
  const jars = files.filter(({ name }) => !/\.jad$/i.test(name));
  const descriptors: Descriptor[] = [];
  for (const file of files.filter((one) => !jars.includes(one))) {
    await describe(file).then((descriptor) => descriptors.push(descriptor), showError);
  }
  waiting = [...descriptors, ...waiting];

  const added: GameSummary[] = [];
  for (const jar of jars) {
    const stem = stemOf(jar.name);
    const descriptor =
      waiting.find(({ file }) => stemOf(file.name) === stem) ??
      waiting.find(({ jarName }) => stemOf(jarName) === stem) ??
      (files.length === 2 ? descriptors[0] : undefined);
    waiting = waiting.filter((other) => other !== descriptor);
    await add(jar, descriptor).then((summary) => added.push(summary), showError);
  }
  for (const { file, jarName } of descriptors.filter((one) => waiting.includes(one))) {
    showError(
      `${file.name} only describes a game. Add ${/\.jar$/i.test(jarName) ? jarName : 'its JAR'} too.`,
    );
  }
  return added;
}
