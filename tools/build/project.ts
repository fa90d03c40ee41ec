import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import { FORMAT, FORMAT_ATTRIBUTE, SCRIPT_ATTRIBUTE, type Suite, suiteOf } from '#suite/suite';
import { noteInput } from '#tools/node/files';
import { type Project, attributesOf } from './attributes';
import { filesUnder } from './resources';

export interface BuiltMidlet {
  readonly suite: Suite;
  /** The files and folders whose change calls for a new build. */
  readonly sources: string[];
}

export interface BuildOptions {
  /** Called when the sources turn out to be TypeScript, before they are compiled. */
  readonly beforeScript?: () => void;
  /** The handset whose API Java sources are compiled against, in place of the one that midlet.json names. */
  readonly target?: Profile;
  /** Whether to leave out the names of Java's local variables, which only a debugger reads. */
  readonly isRelease?: boolean;
}

/** Builds a folder of TypeScript or of Java, or one source file, into a suite. `res/` beside either holds resources. */
export async function buildMidlet(path: string, options: BuildOptions = {}): Promise<BuiltMidlet> {
  const single = !statSync(path).isDirectory();
  const folder = single ? dirname(path) : path;
  const descriptor = join(folder, 'midlet.json');
  const isDescribed = !single && existsSync(descriptor);
  const json = isDescribed ? (await import('./midlet-json')).readMidletJson(descriptor) : {};
  const project = { path, folder, json };
  const entry = single ? path : join(folder, (json.entry ?? 'main.ts').replaceAll('\\', '/'));
  const isScript = (single || isDescribed) && existsSync(entry) && !entry.endsWith('.java');
  if (isScript) options.beforeScript?.();
  const built = isScript
    ? await buildScript(project, entry)
    : await (await import('./java/build')).buildJava(project, options);
  if (built !== undefined)
    return { ...built, sources: [...built.sources, ...(single ? [] : [resolve(descriptor)])] };
  throw new InputError(
    isDescribed
      ? `${descriptor}: the entry file ${entry} does not exist`
      : `${path}: this folder has no midlet.json, and no Java sources`,
  );
}

async function buildScript(project: Project, entry: string): Promise<BuiltMidlet> {
  const { device } = project.json;
  if (device !== undefined)
    await (await import('#tools/node/open-device')).loadDevice(device, project.folder);
  const { SCRIPT_NAME, compile } = await import('./compile');
  const script = await compile(entry, project.folder);
  const sources = [...script.sources.values()];
  sources.forEach(noteInput);
  const files = filesUnder(join(project.folder, 'res'), { visited: sources });
  for (const [name, bytes] of script.files) {
    if (files.has(name))
      throw new InputError(`${join(project.folder, 'res', name)}: this name is the built script's`);
    files.set(name, bytes);
  }
  const attributes = attributesOf(project, files, 'default')
    .set(SCRIPT_ATTRIBUTE, SCRIPT_NAME)
    .set(FORMAT_ATTRIBUTE, String(FORMAT));
  return { suite: suiteOf(attributes, files, { sourcePaths: script.sources }), sources };
}
