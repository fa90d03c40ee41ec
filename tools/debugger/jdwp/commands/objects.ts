// The command sets ObjectReference (9), StringReference (10) and ArrayReference (13).
import { JavaString, javaString } from '#api/java/lang/JavaString';
import { dotted } from '#jvm/classfile/descriptors';
import { lengthOf } from '#jvm/vm/arrays';
import type { Mirrors } from '../mirrors';
import { ErrorCode, type PacketReader, demand } from '../packets';
import { type Cell, elementCell, storeValue, writeObject, writeValue } from '../values';
import { type Command, type Commands, accept } from './command';
import { storeFields, writeFields } from './types';

function readArray(
  input: PacketReader,
  mirrors: Mirrors,
): { array: object; length: number; descriptor: string } {
  const array = mirrors.object(input.id());
  const { isArray, name } = mirrors.typeOf(array);
  demand(isArray, ErrorCode.INVALID_ARRAY);
  return { array, length: lengthOf(array as unknown[]), descriptor: name.slice(1) };
}

/** Reads an array, the index of a first element and a count. */
function readElements(input: PacketReader, mirrors: Mirrors): { cells: Cell[]; descriptor: string } {
  const { array, length, descriptor } = readArray(input, mirrors);
  const [first, count] = [input.int(), input.int()];
  demand(first >= 0 && count >= 0 && first + count <= length, ErrorCode.INVALID_INDEX);
  return {
    cells: Array.from({ length: count }, (_, at) => elementCell(array, first + at, descriptor)),
    descriptor,
  };
}

const referenceType: Command = (input, out, { mirrors }) =>
  mirrors.writeType(out, mirrors.typeOf(mirrors.object(input.id())));
const getFields: Command = (input, out, { mirrors }) =>
  writeFields(input, out, mirrors, mirrors.object(input.id()));
const setFields: Command = (input, _, { mirrors }) => storeFields(input, mirrors, mirrors.object(input.id()));
const isCollected: Command = (_, out) => out.byte(false);
const arrayLength: Command = (input, out, { mirrors }) => out.int(readArray(input, mirrors).length);

const stringValue: Command = (input, out, { mirrors }) => {
  const string = mirrors.object(input.id());
  demand(string instanceof JavaString, ErrorCode.INVALID_STRING);
  out.string(string.text);
};

/** Running the midlet's code, or giving an object its hash code, would change the run. This does neither. */
const invokeMethod: Command = (input, out, { mirrors }) => {
  const [id, , , methodId] = [input.id(), input.id(), input.id(), input.id()];
  const type = mirrors.typeOf(mirrors.object(id));
  const { title } = type.select(mirrors.method(methodId));
  demand(title === 'java/lang/Object.toString()Ljava/lang/String;', ErrorCode.NOT_IMPLEMENTED);
  writeObject(out, mirrors, javaString(`${dotted(type.name)} (id=${id})`));
  writeObject(out, mirrors, null);
};

const getElements: Command = (input, out, { mirrors }) => {
  const { cells, descriptor } = readElements(input, mirrors);
  out.byte(descriptor.charCodeAt(0)).list(cells, (cell) => writeValue(out, mirrors, cell, false));
};

const setElements: Command = (input, _, { mirrors }) => {
  for (const cell of readElements(input, mirrors).cells) storeValue(input, mirrors, cell);
};

export const OBJECT_COMMANDS: Commands = {
  '9.1': referenceType,
  '9.2': getFields,
  '9.3': setFields,
  '9.6': invokeMethod,
  // DisableCollection and EnableCollection. An object that has an ID is kept, and does not count in the phone's heap.
  '9.7': accept,
  '9.8': accept,
  '9.9': isCollected,
  '10.1': stringValue,
  '13.1': arrayLength,
  '13.2': getElements,
  '13.3': setElements,
};
