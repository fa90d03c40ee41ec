import { PLATFORM_LISTS, classNamed } from './lists';
import type { Code, Usage } from './code';

const MEDIA_PACKAGE = 'javax/microedition/media/';

/** A package of each optional module's API. */
const MODULE_PACKAGES: Readonly<Record<string, string>> = {
  bluetooth: 'javax/bluetooth/',
  file: 'javax/microedition/io/file/',
  infrared: 'softkey/infrared/',
  messaging: 'javax/wireless/messaging/',
  motorola: 'com/motorola/',
  nokia: 'com/nokia/mid/ui/',
  palm: 'com/sun/kjava/',
  samsung: 'com/samsung/',
  siemens: 'com/siemens/',
};

/** Reads a script as the build writes it: `var import_midp = require("softkey/midp")`, then `import_midp.Canvas`. */
function usageOf(script: string): Usage {
  const all = (pattern: RegExp): RegExpExecArray[] => [...script.matchAll(pattern)];
  const imports = all(/(?<![\w$])([\w$]+) = (?:__toESM\()?require\("softkey\/(\w+)"\)/g);
  const modules = new Map(imports.map(([, variable, module]) => [variable, module]));
  // A script has no `Class.forName`, so this is how it learns whether there is sound.
  const asksProfile = script.includes('"microedition.profiles"');
  const classes = new Map<string, { optional: boolean }>();
  for (const [, variable, name] of all(/(?<![\w$.])([\w$]+)\.([A-Z]\w*)/g)) {
    const module = modules.get(variable) ?? '';
    const className = Object.hasOwn(MODULE_PACKAGES, module)
      ? MODULE_PACKAGES[module] + name
      : module === 'midp' && classNamed(PLATFORM_LISTS, name);
    if (className) classes.set(className, { optional: asksProfile && className.startsWith(MEDIA_PACKAGE) });
  }
  const declared = new Set(
    all(/^[ \t]+(?:static )?\*?(\w+)(?:\([^()\n]*\) \{| = )/gm).map(([, name]) => name),
  );
  const called = new Set(all(/\.(\w+)\(/g).map(([, name]) => name));
  return {
    classes,
    members: [...called].filter((name) => !declared.has(name)).map((name) => ({ name })),
    floatingPoint: false,
  };
}

export function scriptCode(script: string): Code {
  const imported = Object.keys(MODULE_PACKAGES).filter((module) => script.includes(`"softkey/${module}"`));
  return {
    mayName: () => imported.length > 0,
    mentions: (pattern) => pattern.test(script),
    // A script was written for the fonts that Softkey has.
    placesTextBlindly: () => false,
    isPointerOnly: () =>
      /\bpointer(Pressed|Released|Dragged)\b/.test(script) &&
      !/\b(keyPressed|keyReleased|getKeyStates)\b/.test(script),
    usage: () => usageOf(script),
  };
}
