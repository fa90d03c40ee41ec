import { OPTIONAL_APIS } from '#api/registry';
import { PLATFORM_LISTS, classNamed } from './lists';
import type { Code, Usage } from './code';

const MEDIA_PACKAGE = 'javax/microedition/media/';

/** Reads a script as the build writes it: `var import_midp = require("softkey/midp")`, then `import_midp.Canvas`. */
function usageOf(script: string): Usage {
  const all = (pattern: RegExp): RegExpExecArray[] => [...script.matchAll(pattern)];
  const imports = all(/(?<![\w$])([\w$]+) = (?:__toESM\()?require\("(softkey\/\w+)"\)/g);
  const modules = new Map(imports.map(([, variable, module]) => [variable, module]));
  // A script has no `Class.forName`, so this is how it learns whether there is sound.
  const asksProfile = script.includes('"microedition.profiles"');
  const classes = new Map<string, { optional: boolean }>();
  for (const [, variable, name] of all(/(?<![\w$.])([\w$]+)\.([A-Z]\w*)/g)) {
    const module = modules.get(variable) ?? '';
    const lists =
      module === 'softkey/midp'
        ? PLATFORM_LISTS
        : OPTIONAL_APIS.filter((api) => api.module === module).map(({ signatures }) => signatures);
    const className = classNamed(lists, name);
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
  const imported = OPTIONAL_APIS.filter(({ module }) => script.includes(`"${module}"`));
  return {
    mayName: (className) => imported.some(({ signatures }) => className.test(signatures)),
    mentions: (pattern) => pattern.test(script),
    // A script was written for the fonts that Softkey has.
    placesTextBlindly: () => false,
    isPointerOnly: () =>
      /\bpointer(Pressed|Released|Dragged)\b/.test(script) &&
      !/\b(keyPressed|keyReleased|getKeyStates)\b/.test(script),
    usage: () => usageOf(script),
  };
}
