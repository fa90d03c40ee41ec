import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { InputError } from '#kernel/input-error';
import { FORMAT, FORMAT_ATTRIBUTE, SCRIPT_ATTRIBUTE, type Suite, suiteOf } from '#suite/suite';
import { noteInput, readUserFile } from '#tools/node/files';
import { SCRIPT_NAME, compile } from './compile';
import type { MidletJson } from './midlet-json';

/** What file managers leave in folders. */
const STRAY = /^(\..*|Thumbs\.db|desktop\.ini)$/i;
const MAX_RESOURCE_DEPTH = 32;

export interface BuiltMidlet {
  readonly suite: Suite;
  /** The files and folders whose change calls for a new build. */
  readonly sources: string[];
}

/** Builds a folder with `midlet.json`, or one TypeScript file, into a suite. `res/` beside either holds resources. */
export async function buildMidlet(path: string): Promise<BuiltMidlet> {
  const single = !statSync(path).isDirectory();
  const folder = single ? dirname(path) : path;
  const descriptor = join(folder, 'midlet.json');
  if (!single && !existsSync(descriptor)) throw new InputError(`${path}: this folder has no midlet.json`);
  const json: MidletJson = single
    ? { entry: basename(path) }
    : (await import('./midlet-json')).readMidletJson(descriptor);
  const entry = join(folder, (json.entry ?? 'main.ts').replaceAll('\\', '/'));
  if (!existsSync(entry)) throw new InputError(`${descriptor}: the entry file ${entry} does not exist`);

  const script = await compile(entry, folder);
  const sources = single ? script.sources : [...script.sources, resolve(descriptor)];
  script.sources.forEach(noteInput);
  const files = new Map<string, Uint8Array>();
  addResources(join(folder, 'res'), [], files, sources);
  for (const [name, bytes] of script.files) {
    if (files.has(name))
      throw new InputError(`${join(folder, 'res', name)}: this name is the built script's`);
    files.set(name, bytes);
  }

  /** An icon is named as a resource or as a file of the folder. */
  function iconPath(icon = json.icon): string {
    if (icon === undefined) return '';
    const name = icon.replaceAll('\\', '/').replace(/^\.?\//, '');
    const resource = [name, name.replace(/^res\//, '')].find((each) => files.has(each));
    if (resource !== undefined) return `/${resource}`;
    if (!existsSync(join(folder, name)))
      throw new InputError(`${descriptor}: the icon ${icon} is not under res/`);
    files.set(basename(name), readUserFile(join(folder, name)));
    return `/${basename(name)}`;
  }

  const name = json.name ?? basename(resolve(path), single ? extname(path) : '').replaceAll(',', ' ');
  const midlets = json.midlets ?? [{ name, export: 'default', icon: undefined }];
  const attributes = {
    'MIDlet-Name': name,
    'MIDlet-Vendor': json.vendor ?? 'Unknown',
    'MIDlet-Version': json.version ?? '1.0.0',
    'MIDlet-Description': json.description,
    'MIDlet-Icon': iconPath(),
    ...Object.fromEntries(
      midlets.map((each, at) => [`MIDlet-${at + 1}`, `${each.name}, ${iconPath(each.icon)}, ${each.export}`]),
    ),
    'MIDlet-Permissions': json.permissions?.join(', '),
    'MicroEdition-Configuration': 'CLDC-1.0',
    'MicroEdition-Profile': 'MIDP-1.0',
    ...json.attributes,
    [SCRIPT_ATTRIBUTE]: SCRIPT_NAME,
    [FORMAT_ATTRIBUTE]: String(FORMAT),
  };
  const present = Object.entries(attributes).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return { suite: suiteOf(new Map(present), files), sources };
}

function addResources(
  root: string,
  inner: string[],
  files: Map<string, Uint8Array>,
  sources: string[],
): void {
  const path = join(root, ...inner);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined || (inner.length === 0 && !stats.isDirectory())) return;
  if (inner.length > MAX_RESOURCE_DEPTH)
    throw new InputError(`${root}: its folders nest over ${MAX_RESOURCE_DEPTH} deep`);
  sources.push(resolve(path));
  if (stats.isFile()) files.set(inner.join('/').normalize(), readUserFile(path));
  if (!stats.isDirectory()) return;
  for (const name of readdirSync(path).sort())
    if (!STRAY.test(name)) addResources(root, [...inner, name], files, sources);
}
