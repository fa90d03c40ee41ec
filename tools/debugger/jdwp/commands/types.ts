// The command sets ReferenceType (2), ClassType (3), Method (6) and ClassObjectReference (17).
import { readLocalVariables } from '#jvm/classfile/class-file';
import { descriptorOf } from '#jvm/classfile/descriptors';
import { MethodBody, bodyOf } from '#jvm/ir/method-body';
import { parameterTypes } from '#jvm/ir/verifier';
import type { JavaClass } from '#jvm/link/java-class';
import { ClassObject } from '#jvm/vm/ClassObject';
import type { Mirrors } from '../mirrors';
import { ErrorCode, type PacketReader, type PacketWriter, demand } from '../packets';
import { fieldCell, storeValue, writeValue } from '../values';
import type { Command, Commands } from './command';

const VERIFIED_AND_PREPARED = 3;
const INITIALISED = 4;
const NATIVE = 0x100;

export function statusOf(type: JavaClass): number {
  return VERIFIED_AND_PREPARED | (type.uninitialised ? 0 : INITIALISED);
}

function onType(reply: (type: JavaClass, out: PacketWriter, mirrors: Mirrors) => unknown): Command {
  return (input, out, { mirrors }) => reply(mirrors.type(input.id()), out, mirrors);
}

/** Reads the IDs of a class and one of its methods. Null stands for a method with no code that can run. */
function readBody(input: PacketReader, mirrors: Mirrors): MethodBody | null {
  input.id();
  const method = mirrors.method(input.id());
  const body = method.body && bodyOf(method);
  return body instanceof MethodBody ? body : null;
}

function members(kind: 'fields' | 'methods', withGeneric: boolean): Command {
  return onType((type, out, mirrors) =>
    out.list([...type[kind].values()], (member) => {
      const { name, descriptor, flags } = 'info' in member ? member.info : member;
      out.id(mirrors.idOf(member)).string(name).string(descriptor);
      if (withGeneric) out.string('');
      // The API has no bytecode.
      out.int('isApi' in member && member.isApi && !member.isAbstract ? flags | NATIVE : flags);
    }),
  );
}

const signature = onType(({ name }, out) => out.string(descriptorOf(name)));
const signatureWithGeneric = onType(({ name }, out) => out.string(descriptorOf(name)).string(''));
const classLoader = onType((_, out) => out.id(0));
const modifiers = onType(({ flags }, out) => out.int(flags));
const status = onType((type, out) => out.int(statusOf(type)));
const classObject = onType((type, out, mirrors) =>
  out.id(mirrors.idOf(mirrors.machine.classes.mirrorOf(type))),
);
const superclass = onType(({ parent }, out, mirrors) => out.id(mirrors.idOf(parent)));
const interfaces = onType((type, out, mirrors) =>
  out.list(new Set(type.interfaces), (each) => out.id(mirrors.idOf(each))),
);

const sourceFile = onType(({ file }, out) => {
  demand(file?.sourceFile, ErrorCode.ABSENT_INFORMATION);
  out.string(file.sourceFile);
});

const classFileVersion = onType(({ file }, out) => {
  demand(file, ErrorCode.ABSENT_INFORMATION);
  out.int(file.majorVersion).int(0);
});

const nestedTypes = onType(({ name, loader }, out, mirrors) => {
  const nested = loader.jarClasses.filter((each) => each.name.replace(/\$[^$]+$/, '$') === `${name}$`);
  out.list(nested, (type) => mirrors.writeType(out, type));
});

/** Reads a list of fields, and writes their values in an object, or in their class if it is null. */
export function writeFields(
  input: PacketReader,
  out: PacketWriter,
  mirrors: Mirrors,
  object: object | null,
): void {
  const fields = input.list(() => mirrors.field(input.id()));
  out.list(fields, (field) => writeValue(out, mirrors, fieldCell(mirrors, field, object)));
}

/** Reads a list of fields with their new values. */
export function storeFields(input: PacketReader, mirrors: Mirrors, object: object | null): void {
  input.list(() => {
    const field = mirrors.field(input.id());
    demand(
      field.isStatic || mirrors.machine.classes.isInstance(object, field.owner),
      ErrorCode.INVALID_FIELDID,
    );
    storeValue(input, mirrors, fieldCell(mirrors, field, object));
  });
}

const getStatics: Command = (input, out, { mirrors }) => (input.id(), writeFields(input, out, mirrors, null));
const setStatics: Command = (input, _, { mirrors }) => (input.id(), storeFields(input, mirrors, null));

const lineTable: Command = (input, out, { mirrors }) => {
  const body = readBody(input, mirrors);
  if (body === null) return out.id(-1).id(-1).int(0);
  const lines = [...body.lines].sort(([a], [b]) => a - b);
  return out
    .id(0)
    .id(body.code.bytes.length - 1)
    .list(lines, ([offset, line]) => out.id(offset).int(line));
};

function variableTable(withGeneric: boolean): Command {
  return (input, out, { mirrors }) => {
    const body = readBody(input, mirrors);
    demand(body, ErrorCode.ABSENT_INFORMATION);
    const variables = readLocalVariables(body.code, body.method.owner.file!.pool);
    const argumentSlots = parameterTypes(body.method).length;
    demand(variables.length > 0 || body.code.maxLocals === 0, ErrorCode.ABSENT_INFORMATION);
    out.int(argumentSlots).list(variables, ({ start, name, descriptor, length, slot }) => {
      out.id(start).string(name).string(descriptor);
      if (withGeneric) out.string('');
      out.int(length).int(slot);
    });
  };
}

const bytecodes: Command = (input, out, { mirrors }) =>
  out.bytes(readBody(input, mirrors)?.code.bytes ?? new Uint8Array());
const isObsolete: Command = (_, out) => out.byte(false);

const reflectedType: Command = (input, out, { mirrors }) => {
  const mirror = mirrors.object(input.id());
  demand(mirror instanceof ClassObject, ErrorCode.INVALID_OBJECT);
  mirrors.writeType(out, mirrors.machine.loader.load(mirror.getName().replaceAll('.', '/')));
};

export const TYPE_COMMANDS: Commands = {
  '2.1': signature,
  '2.2': classLoader,
  '2.3': modifiers,
  '2.4': members('fields', false),
  '2.5': members('methods', false),
  '2.6': getStatics,
  '2.7': sourceFile,
  '2.8': nestedTypes,
  '2.9': status,
  '2.10': interfaces,
  '2.11': classObject,
  '2.13': signatureWithGeneric,
  '2.14': members('fields', true),
  '2.15': members('methods', true),
  '2.17': classFileVersion,
  '3.1': superclass,
  '3.2': setStatics,
  '6.1': lineTable,
  '6.2': variableTable(false),
  '6.3': bytecodes,
  '6.4': isObsolete,
  '6.5': variableTable(true),
  '17.1': reflectedType,
};
