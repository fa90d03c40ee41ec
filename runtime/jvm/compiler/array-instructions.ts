import { checkFieldDescriptor, descriptorOf } from '../classfile/descriptors';
import { type BlockWriter, UNWINDING } from './block-writer';
import { resolveClass } from './object-instructions';
import type { Operand } from './operands';
import { isArrayOfObjects, slotsOf, verify } from './slots';

/** The element types of `iaload` to `saload`, and of the stores. `baload` also serves booleans. */
const ELEMENTS = 'IJFDLBCS';
/** The element types of `newarray`, from 4 on. */
const PRIMITIVES = 'ZCFDBSIJ';

function popArray(writer: BlockWriter, element: string): Operand {
  const array = writer.popAny();
  const { slot } = array;
  const fits =
    element === 'L' ? isArrayOfObjects(slot) : slot === `[${element}` || (element === 'B' && slot === '[Z');
  verify(fits || slot === 'N', 'an array has the wrong type');
  return array;
}

/** Reads an element. An array answers `undefined` past its ends, which the engine tests for free. */
function element(array: string, index: string): string {
  return `${array}[${index}]??$outOfBounds(${index})`;
}

/**
 * An int can be an index, so it must be a number whatever the array held: the API's `Stack.push`, called
 * on an array, puts anything in it.
 */
function asInt(value: string): string {
  return `(${value}|0)`;
}

export function writeArrayLoad(writer: BlockWriter, kind: number): void {
  const type = ELEMENTS[kind];
  const index = writer.atom(writer.pop('I'));
  const { code: array, slot } = popArray(writer, type);
  if (type === 'L') {
    const value = writer.temporary();
    writer.emit(`if((${value}=${array}[${index}])===void 0)$outOfBounds(${index});`);
    writer.push(slot === 'N' ? 'N' : slot.slice(1), value);
  } else if (type === 'J') {
    const low = writer.compute(`${array}[${index}*2]??$outOfBounds(${index})`);
    writer.pushValue('J', [asInt(low), asInt(writer.compute(`${array}[${index}*2+1]`))]);
  } else {
    const value = writer.compute(element(array, index));
    writer.pushValue(type, [type === 'F' || type === 'D' ? value : asInt(value)]);
  }
}

export function writeArrayStore(writer: BlockWriter, kind: number): void {
  const type = ELEMENTS[kind];
  const [value, high] = writer.popValue(type);
  const index = writer.atom(writer.pop('I'));
  const { code: array } = popArray(writer, type);
  if (type === 'L') {
    writer.emit(`if(${array}[${index}]===void 0)$outOfBounds(${index});`);
    writer.emit(`${array}[${index}]=${value === 'null' ? value : `$storable(${array},${value})`};`);
  } else if (type === 'J') {
    writer.emit(`${array}[${index}*2]??$outOfBounds(${index});${array}[${index}*2]=${value};`);
    writer.emit(`${array}[${index}*2+1]=${high};`);
  } else {
    writer.emit(`${element(array, index)};${array}[${index}]=${value};`);
  }
}

export function writeArrayLength(writer: BlockWriter): void {
  const { code, slot } = writer.popAny();
  verify(slot === 'N' || slot[0] === '[', 'it takes the length of what is not an array');
  writer.push('I', writer.compute(`${code}.length${slot === '[J' ? '>>1' : '|0'}`));
}

export function writeNewArray(writer: BlockWriter, opcode: number): void {
  const { reader, pool } = writer;
  let name: string;
  if (opcode === 188) name = `[${PRIMITIVES[reader.u1() - 4]}`;
  else name = (opcode === 189 ? '[' : '') + descriptorOf(pool.className(reader.u2()));
  const dimensions = opcode === 197 ? reader.u1() : 1;
  verify(
    dimensions > 0 && name.startsWith('['.repeat(dimensions)),
    'an array has the wrong number of dimensions',
  );
  const type = resolveClass(writer, checkFieldDescriptor(name));
  if (type === null) return;
  const lengths = Array.from({ length: dimensions }, () => writer.pop('I')).reverse();
  const array = writer.compute(`$newArray(${writer.scope.name(type)},[${lengths.join()}])`);
  writer.mayBlock(UNWINDING, array);
  writer.push(slotsOf(name)[0], array);
}
