import { OPTIONAL_APIS } from '#api/registry';
import type { Code, Need, Usage } from './code';
import { PLATFORM_LISTS, classNamed } from './lists';

const MEDIA_PACKAGE = 'javax/microedition/media/';
/** What a script meets without naming it, as an argument or a result. */
const UNNAMED = ['Graphics', 'Display'].map((name) => `javax/microedition/lcdui/${name}`);

/** Reads a script as the build writes it: `var import_midp = require("softkey/midp")`, then `import_midp.Canvas`. */
function usageOf(script: string): Usage {
  const all = (pattern: RegExp): RegExpExecArray[] => [...script.matchAll(pattern)];
  const imports = all(/(?<![\w$])([\w$]+) = (?:__toESM\()?require\("(softkey\/[\w-]+)"\)/g);
  const modules = new Map(imports.map(([, variable, module]) => [variable, module]));
  // A script has no `Class.forName`, so this is how it learns whether there is sound.
  const asksProfile = script.includes('"microedition.profiles"');
  const classes = new Map<string, Need>();
  for (const [, variable, name] of all(/(?<![\w$.])([\w$]+)\.([A-Z]\w*)/g)) {
    const module = modules.get(variable);
    const apis = OPTIONAL_APIS.filter((api) => api.module === module);
    const className = classNamed(module === 'softkey/midp' ? [...PLATFORM_LISTS, ...apis] : apis, name);
    if (className)
      classes.set(className, asksProfile && className.startsWith(MEDIA_PACKAGE) ? 'optional' : 'needed');
  }
  const declared = new Set(
    all(/^[ \t]+(?:static )?\*?(\w+)(?:\([^()\n]*\) \{| = )/gm).map(([, name]) => name),
  );
  const called = new Set(all(/\.(\w+)\(/g).map(([, name]) => name));
  const owners = [...[...classes.keys()].filter((name) => classes.get(name) === 'needed'), ...UNNAMED];
  return {
    classes,
    members: [...called].filter((name) => !declared.has(name)).map((name) => ({ label: name, owners, name })),
    floatingPoint: false,
  };
}

/** A script was written for Softkey's handsets, so neither its fonts nor its numbers need guessing at. */
export function scriptCode(script: string): Code {
  return {
    placesTextBlindly: () => false,
    takesPointer: () => /\bpointer(Pressed|Released|Dragged)\b/.test(script),
    takesKeys: () => /\b(keyPressed|keyReleased|getKeyStates)\b/.test(script),
    constants: () => ({ keyCodes: [], rectangles: [], pairs: [] }),
    usage: () => usageOf(script),
  };
}
