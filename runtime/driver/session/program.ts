import { encodingNamed } from '#api/java/io/encodings';
import { UnsupportedEncodingException } from '#api/java/io/exceptions';
import type { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { loadApis } from '#api/registry';
import { type Blocking, InputError, type Phone, type Profile } from '#kernel';
import type { Coverage } from '#kernel/coverage';
import { reachableApis } from '#inspect/reach';
import type { Machine } from '#jvm/load';
import { SCRIPT_ATTRIBUTE } from '#suite/names';
import type { Suite } from '#suite/suite';
import { provideFields } from './fields';

/** A suite, which may be one of Softkey's own games. Only the loader of those sets `builtIn`; no file can. */
export type Installed = Suite & { readonly builtIn?: boolean };

/** Makes the midlet of a class, in either language, on a phone. */
export type Program = (phone: Phone, className: string) => Blocking<MIDlet>;

/** What a debugger needs of a launch. */
export interface Debugging {
  /** Is given the Java machine of each launch, before any code runs. */
  readonly attach?: (machine: Machine) => void;
  /** For an inspector: the map from a script to its author's files. */
  readonly sourceMap?: string;
  /** Whether a script stops in the inspector before its first launch, so that breakpoints can be set. */
  readonly pauses?: boolean;
}

/** What watches a midlet run. None of it changes the run, and none is loaded unless it is asked for. */
export interface Instruments {
  /** Whether to count where phone time goes. */
  readonly profiling?: boolean;
  /** Sessions of one suite may share it. */
  readonly coverage?: Coverage;
  /** A Java midlet that has a debugger notes no coverage. */
  readonly debugging?: Debugging;
}

/** By suite, and then by what collects its coverage, or by the suite again if there is none. */
const prepared = new WeakMap<Suite, WeakMap<object, Promise<Program>>>();

/** Loads what a suite's language needs, and the handset's APIs that it can reach, and nothing more. */
export async function programOf(
  suite: Installed,
  profile: Profile,
  instruments: Instruments = {},
): Promise<Program> {
  checkEncoding(profile);
  await loadApis(reachableApis(suite, profile));
  const { profiling, coverage, debugging } = instruments;
  if (profiling || debugging) return prepare(suite, instruments);
  if (!prepared.has(suite)) prepared.set(suite, new WeakMap());
  const [cache, key] = [prepared.get(suite)!, coverage ?? suite];
  if (!cache.has(key)) cache.set(key, prepare(suite, instruments));
  return cache.get(key)!;
}

function checkEncoding({ properties: { 'microedition.encoding': name = 'ISO-8859-1' } }: Profile): void {
  try {
    encodingNamed(name);
  } catch (error) {
    if (!(error instanceof UnsupportedEncodingException)) throw error;
    throw new InputError(
      `microedition.encoding: ${JSON.stringify(name)} is not an encoding such as UTF-8 or windows-1251`,
    );
  }
}

async function prepare(
  suite: Installed,
  { profiling = false, coverage, debugging }: Instruments,
): Promise<Program> {
  const script = suite.attributes.get(SCRIPT_ATTRIBUTE);
  if (script === undefined) {
    const { loadJavaMidlet, recordCoverage, FieldBrowser } = await import('#jvm/load');
    provideFields((phone) => FieldBrowser.of(phone));
    const attach =
      debugging?.attach ?? (coverage && ((machine: Machine): void => recordCoverage(machine, coverage)));
    return attach ? (phone, className) => loadJavaMidlet(phone, className, attach) : loadJavaMidlet;
  }
  return (await import('#script/load')).prepareScript(suite, script, {
    builtIn: suite.builtIn === true,
    apis: reachableApis(suite),
    profiling,
    coverage,
    ...debugging,
  });
}

/** The class of the midlet that `entry` names: by its name, its class, or `MIDlet-N`. */
export function entryClass(suite: Suite, entry = 'MIDlet-1'): string {
  const found =
    suite.midlets.find(({ name, className }) => name === entry || className === entry) ??
    suite.midlets.find((_, index) => entry === `MIDlet-${index + 1}` || entry === String(index + 1));
  if (found !== undefined) return found.className;
  const names = suite.midlets.map(({ name }) => JSON.stringify(name)).join(', ');
  throw new InputError(`${suite.name} has no midlet ${JSON.stringify(entry)}. It has ${names}.`);
}

/** Does early what the first launch of a script that is not ours would do. It locks the realm. */
export async function prepareForScripts(): Promise<void> {
  await import('#script/load');
  await (await import('#script/confine')).confinedGlobals();
}
