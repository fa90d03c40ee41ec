import { ClassFormatError } from '#api/java/lang/exceptions';
import { readClassFile, readCode, type ClassFile } from '#jvm/classfile/class-file';
import type { Suite } from '#suite/suite';
import type { Code, Usage } from './code';

interface OwnClass extends ReturnType<ClassFile['pool']['references']> {
  readonly file: ClassFile;
}

const FONT = 'javax/microedition/lcdui/Font';
const POINTER_HANDLER = /pointer(Pressed|Released|Dragged)/;
const KEY_HANDLER = /key(Pressed|Released)/;

/** A broken class fails where it is used, if it ever is. Here it counts for nothing. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ClassFormatError) return undefined;
    throw error;
  }
}

function readOwnClass(bytes: Uint8Array): OwnClass {
  const file = readClassFile(bytes);
  return { file, ...file.pool.references() };
}

/** Whether a class has such a method that does more than return. */
function handles(bytes: Uint8Array, handler: RegExp): boolean {
  const { methods, pool } = readClassFile(bytes);
  return methods.some(
    ({ name, body }) => handler.test(name) && body && readCode(body, pool).bytes.length > 1,
  );
}

function asksLineHeight(bytes: Uint8Array): boolean {
  return readOwnClass(bytes).members.some(({ owner, name }) => owner === FONT && name === 'getHeight');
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
function usageOf(suite: Suite, own: Map<string, OwnClass>): Usage {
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
  };
}

export function javaCode(suite: Suite): Code {
  // Names stand in a class file as plain text, and a search is many times quicker than a parse.
  const decoder = new TextDecoder();
  const classes = [...suite.files]
    .filter(([path]) => path.endsWith('.class'))
    .map(([path, bytes]) => ({ name: path.slice(0, -'.class'.length), bytes, text: decoder.decode(bytes) }));
  const mayName = (pattern: RegExp): boolean => classes.some(({ text }) => pattern.test(text));
  const has = (handler: RegExp): boolean =>
    classes.some(({ bytes, text }) => handler.test(text) && unlessBroken(() => handles(bytes, handler)));
  return {
    mayName,
    mentions: mayName,
    placesTextBlindly: () =>
      mayName(/draw(String|Substring|Char)/) &&
      !mayName(/(string|chars?)Width/) &&
      !classes.some(({ bytes, text }) => text.includes(FONT) && unlessBroken(() => asksLineHeight(bytes))),
    isPointerOnly: () => !mayName(/getKeyStates/) && has(POINTER_HANDLER) && !has(KEY_HANDLER),
    usage() {
      const own = new Map<string, OwnClass>();
      for (const { name, bytes } of classes) unlessBroken(() => own.set(name, readOwnClass(bytes)));
      return usageOf(suite, own);
    },
  };
}
