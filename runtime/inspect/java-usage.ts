import { ClassFormatError } from '#api/java/lang/exceptions';
import { readClassFile, readCode, type ClassFile } from '#jvm/classes/class-file';
import type { Suite } from '#suite/suite';
import type { Usage } from './usage';

interface OwnClass extends ReturnType<ClassFile['pool']['references']> {
  readonly file: ClassFile;
  /** The names of the handlers of input that do more than return. */
  readonly handlers: readonly string[];
}

const HANDLER = /^(key(Pressed|Released)|pointer(Pressed|Released|Dragged))$/;

function readClasses({ files }: Suite): Map<string, OwnClass> {
  const classes = new Map<string, OwnClass>();
  for (const [path, bytes] of files) {
    if (!path.endsWith('.class')) continue;
    try {
      const file = readClassFile(bytes);
      const handlers = file.methods
        .filter(({ name, body }) => HANDLER.test(name) && body && readCode(body, file.pool).bytes.length > 1)
        .map(({ name }) => name);
      classes.set(path.slice(0, -'.class'.length), { file, handlers, ...file.pool.references() });
    } catch (error) {
      // A broken class fails where it is used, if it ever is.
      if (!(error instanceof ClassFormatError)) throw error;
    }
  }
  return classes;
}

const elementOf = (name: string): string => name.replace(/^\[+(L|.$)|;$/g, '');
const packageOf = (name: string): string => name.slice(0, name.lastIndexOf('/') + 1);
const hasFloat = ({ descriptor }: { descriptor: string }): boolean =>
  /[FD]/.test(descriptor.replace(/L[^;]*;?/g, ''));

/** The platform class from which a member comes, or undefined if the suite declares it. */
function platformOwner(own: Map<string, OwnClass>, member: OwnClass['members'][number]): string | undefined {
  const isSame = ({ name, descriptor }: { name: string; descriptor: string }): boolean =>
    name === member.name && descriptor === member.descriptor;
  let owner = member.owner;
  // The count ends a class that extends itself.
  for (let depth = 0; depth < 64; depth++) {
    const file = own.get(owner)?.file;
    if (file === undefined) return owner;
    if (file.methods.some(isSame) || file.fields.some(isSame)) return undefined;
    owner = file.parent;
  }
  return undefined;
}

/**
 * Reads the constant pools. A class is optional if the code probes its package with `Class.forName`, or
 * if no chain of references leads to it from a midlet: then it is loaded by name, or never.
 */
export function javaUsage(suite: Suite): Usage {
  const own = readClasses(suite);
  const all = [...own.values()];
  const reached = new Set(suite.midlets.map(({ className }) => className.replaceAll('.', '/')));
  for (const name of reached) for (const next of own.get(name)?.classes ?? []) reached.add(elementOf(next));
  const live = all.filter(({ file }) => reached.has(file.name));

  const probers = all.filter(({ members }) => members.some(({ name }) => name === 'forName'));
  const probes = probers.flatMap(({ strings }) =>
    strings.filter((text) => /^(javax|com)\.[\w.]+$/.test(text)),
  );
  const probed = new Set(probes.map((text) => packageOf(text.replaceAll('.', '/'))));
  const named = new Set(all.flatMap(({ classes }) => classes.map(elementOf)));
  const foreign = [...named].filter((name) => name !== '' && !own.has(name));
  const handlers = all.flatMap((each) => each.handlers);
  return {
    classes: new Map(
      foreign.map((name) => [name, { optional: !reached.has(name) || probed.has(packageOf(name)) }]),
    ),
    get members(): Usage['members'] {
      return live.flatMap(({ members }) =>
        members.flatMap((member) => {
          const owner = platformOwner(own, member);
          return owner === undefined ? [] : { ...member, owner };
        }),
      );
    },
    get floatingPoint(): boolean {
      return live.some(({ file, members }) => [...members, ...file.fields, ...file.methods].some(hasFloat));
    },
    pointer: handlers.some((name) => name.startsWith('pointer')),
    keys:
      handlers.some((name) => name.startsWith('key')) ||
      all.some(({ members }) => members.some(({ name }) => name === 'getKeyStates')),
  };
}
