import { ScriptClasses } from '#api/java/lang/JavaClass';
import { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { InputError, type MidletError, type Phone, type Resources } from '#kernel';
import type { Coverage } from '#kernel/coverage';
import { coverageHooks } from './coverage';
import { midletGlobals } from './globals';
import { hooksFor } from './hooks';
import { type MeterOptions, meterScript } from './meter';
import { HOOK_PREFIX, type MeteredScript, ScriptFault } from './metered-script';
import { type Modules, apiClassesOn, loadModules, moduleOn } from './modules';
import { Positions, SCRIPT_URL } from './positions';

/** Makes a midlet of a suite, with fresh module state. `exportName` names its class in the script. */
export type ScriptLauncher = (phone: Phone, exportName: string) => MIDlet;

export interface ScriptOptions {
  readonly builtIn: boolean;
  /** The optional APIs that it may use. */
  readonly apis?: MeterOptions['apis'];
  readonly profiling: boolean;
  readonly coverage?: Coverage;
  /** The script's source map, if an inspector is to see it. */
  readonly sourceMap?: string;
  /** Whether the inspector stops once it has the script, and before any of it runs. */
  readonly pauses?: boolean;
}

/** The line of the evaluated text on which the metered code starts. */
const FIRST_LINE = 2;

/** How V8 says that an object is not of the class that a method needs. */
const PRIVATE_MEMBER =
  /Cannot (read|write) private member #\S+ (from|to) an object whose class did not declare it/;
const NOT_AN_INSTANCE =
  'This call needs an instance of a class, and got another object. For a TimerTask, a Canvas or the like, write a class that extends it, and pass one made with new.';

let ownGlobals: Record<string, unknown> | undefined;

/**
 * Checks, meters and compiles the script of a suite. Unless it is one of Softkey's own, this locks the realm.
 * With `profiling`, the phones that it is launched on must have a profiler.
 */
export async function prepareScript(
  suite: Resources,
  scriptName: string,
  { builtIn, apis, profiling, coverage, sourceMap, pauses = false }: ScriptOptions,
): Promise<ScriptLauncher> {
  const bytes = suite.files.get(scriptName);
  if (bytes === undefined)
    throw new InputError(`${scriptName}: the bundle names this script but does not hold it`);
  const script = new TextDecoder().decode(bytes);
  const positions = new Positions(script, scriptName, suite.files.get(`${scriptName}.map`));
  const { metered, modules } = await check(
    script,
    {
      apis,
      profiling,
      watched: !builtIn,
      covered: coverage !== undefined,
      inspected: sourceMap !== undefined,
    },
    positions,
  );
  const globals = builtIn
    ? (ownGlobals ??= midletGlobals(globalThis))
    : await (await import('./confine')).confinedGlobals();
  const mapComment =
    sourceMap === undefined
      ? ''
      : (await import('./inspector-map')).sourceMapComment(metered, sourceMap, FIRST_LINE);
  const evaluate = compile(metered, pauses, mapComment);

  return (phone, exportName) => {
    phone.blocksAnywhere = false;
    phone.service(ScriptClasses).api = apiClassesOn(phone.profile);
    phone.describeError = (error) => describe(error, metered, positions);
    const module = { exports: {} as Record<string, unknown> };
    const require = (name: string): object => moduleOn(phone.profile, name, modules);
    const scope = { __proto__: null, ...globals, module, exports: module.exports, require };
    const hooks = hooksFor(phone, metered, positions, builtIn ? undefined : phone.host.watchMemory?.());
    evaluate(scope, { ...hooks, ...(coverage && coverageHooks(metered.places, coverage)) });
    const type = module.exports[exportName];
    if (typeof type !== 'function' || !(type.prototype instanceof MIDlet)) {
      const which = exportName === 'default' ? 'default export' : `export ${exportName}`;
      throw new InputError(
        `${suite.attributes.get('MIDlet-Name')}: its ${which} must be a class that extends MIDlet`,
      );
    }
    return new (type as new () => MIDlet)();
  };
}

async function check(
  script: string,
  options: MeterOptions,
  positions: Positions,
): Promise<{ metered: MeteredScript; modules: Modules }> {
  try {
    const metered = meterScript(script, options);
    const modules = await loadModules(metered.imports.map(({ module }) => module));
    for (const { module, name, at } of metered.imports) {
      const exports = modules.get(module)?.exports;
      if (exports === undefined) throw new ScriptFault(at, `there is no module ${module}`);
      if (name !== null && !Object.hasOwn(exports, name))
        throw new ScriptFault(at, `${module} does not export ${name}`);
    }
    return { metered, modules };
  } catch (error) {
    if (error instanceof ScriptFault)
      throw new InputError(`${positions.describe(error.at)}: ${error.message}`);
    throw error;
  }
}

/** Globals are bound as constants, which V8 folds into the code that uses them. */
function compile(
  { code, names }: MeteredScript,
  pauses: boolean,
  mapComment: string,
): (scope: object, hooks: Record<string, unknown>) => void {
  const hooks = [
    'meter',
    'endless',
    'alarm',
    'checkMemory',
    'checkSpread',
    'enter',
    'leave',
    'watch',
    'watchFrame',
    'allocate',
    'packed',
    'same',
    'count',
    'seen',
    'reach',
  ];
  // As parameters they need no check that they have been initialised, which keeps small functions small.
  const head = `"use strict";${pauses ? 'debugger;' : ''}((${HOOK_PREFIX}scope,${hooks.map((name) => HOOK_PREFIX + name).join()})=>{const{${names.join()}}=${HOOK_PREFIX}scope;`;
  // oxlint-disable-next-line no-eval -- running the midlet is the point; acorn has checked that it is one whole script
  const run = (0, eval)(`${head}(function(){\n${code}\n})()})\n//# sourceURL=${SCRIPT_URL}\n${mapComment}`);
  return (scope, given) => run(scope, ...hooks.map((name) => given[name]));
}

function describe(error: unknown, metered: MeteredScript, positions: Positions): MidletError {
  try {
    const message = String(error).replace(PRIVATE_MEMBER, NOT_AN_INSTANCE);
    const stack = error instanceof Error ? positions.frames(String(error.stack), metered, FIRST_LINE) : [];
    return { message, stack: [message, ...stack].join('\n') };
  } catch {
    const message = 'The midlet threw a value that cannot be shown';
    return { message, stack: message };
  }
}
