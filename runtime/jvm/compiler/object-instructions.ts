import {
  IllegalAccessError,
  IncompatibleClassChangeError,
  InstantiationError,
  NoSuchFieldError,
} from '#api/java/lang/exceptions';
import { readApiField, writeApiField } from '../bridge/api-members';
import { FINAL } from '../classfile/class-file';
import { descriptorOf, dotted } from '../classfile/descriptors';
import { JavaClass } from '../link/java-class';
import { type JavaField, memberKey } from '../link/members';
import { describeMissingMember } from '../vm/faults';
import type { BlockWriter } from './block-writer';
import { slotsOf } from './slots';
import { UNMADE_THIS } from './translate';
import { constructorName, instanceTest } from './type-tests';

/** Loads a class. If it cannot be had, the block ends by throwing the reason, and this gives null. */
export function resolveClass(writer: BlockWriter, name: string): JavaClass | null {
  const type = writer.machine.loader.tryLoad(name);
  if (type instanceof JavaClass) return type;
  writer.fail(type);
  return null;
}

/** Initialises a class before its first use, unless that is known to have happened. */
export function ensureInitialised(writer: BlockWriter, type: JavaClass): void {
  if (!type.uninitialised || writer.initialised.has(type)) return;
  if (!type.isInterface && writer.method.owner.isSubtypeOf(type)) return;
  if (type === writer.method.owner) return;
  writer.initialised.add(type);
  const name = writer.scope.name(type);
  writer.mayBlock(`${name}.uninitialised===true&&$initialise(${name})`);
}

export function writeNew(writer: BlockWriter): void {
  const type = resolveClass(writer, writer.pool.className(writer.reader.u2()));
  if (type === null) return;
  if (type.isAbstract) return writer.fail(new InstantiationError(dotted(type.name)));
  ensureInitialised(writer, type);
  const { scope } = writer;
  if (type.isPlain) return writer.push('L', writer.compute(`new ${constructorName(type, scope)}()`));
  const unmade = type.file === null ? 'null' : writer.compute(`$blank(${scope.name(type)})`);
  writer.push(`U${writer.offset} ${type.name}`, unmade);
}

export function writeCast(writer: BlockWriter): void {
  const name = writer.pool.className(writer.reader.u2());
  const type = writer.machine.loader.tryLoad(name);
  const { scope } = writer;
  let value = writer.atom(writer.pop('L'));
  const convert = type instanceof JavaClass ? type.api?.cast : undefined;
  if (convert !== undefined) value = writer.compute(`${scope.name(convert)}(${value})`);
  if (type instanceof JavaClass) {
    writer.emit(`if(!(${instanceTest(type, value, scope)}))$cast(${value},${scope.name(type)});`);
  } else {
    writer.emit(`if(${value}!==null)throw $again(${scope.name(type)});`);
  }
  writer.push(slotsOf(descriptorOf(name))[0], value);
}

export function writeInstanceOf(writer: BlockWriter): void {
  const type = writer.machine.loader.tryLoad(writer.pool.className(writer.reader.u2()));
  const value = writer.pop('L');
  // A class that cannot be loaded has no instances.
  if (!(type instanceof JavaClass)) return writer.push('I', '0');
  writer.push('I', writer.compute(`${instanceTest(type, value, writer.scope)}?1:0`));
}

export function writeField(writer: BlockWriter, isStatic: boolean, isPut: boolean): void {
  const reference = writer.pool.field(writer.reader.u2());
  const { descriptor } = reference;
  const type = resolveClass(writer, reference.owner);
  if (type === null) return;
  const field = type.findField(memberKey(reference.name, descriptor));
  if (field === undefined) return writer.fail(new NoSuchFieldError(describeMissingMember(type, reference)));
  const title = `${dotted(type.name)}.${reference.name}`;
  if (field.isStatic !== isStatic) {
    return writer.fail(new IncompatibleClassChangeError(`${title} is ${isStatic ? 'not ' : ''}static`));
  }
  const isApi = field.owner.file === null;
  if (isApi && isPut && (isStatic || field.info.flags & FINAL))
    return writer.fail(new IllegalAccessError(`${title} is final`));
  if (isStatic) ensureInitialised(writer, field.owner);
  const values = isPut ? writer.popValue(descriptor) : null;
  const holder = popHolder(writer, field, isPut);
  if (isApi) {
    if (values === null) writer.pushValue(descriptor, readApiField(writer, writer.scope, field, holder));
    else writer.emit(writeApiField(writer.scope, field, holder, values));
    return;
  }
  const places = (descriptor === 'J' ? ['', 'h'] : ['']).map((half) => `${holder}.${field.property}${half}`);
  if (values === null)
    writer.pushValue(
      descriptor,
      places.map((place) => writer.compute(place)),
    );
  else places.forEach((place, half) => writer.emit(`${place}=${values[half]};`));
}

function popHolder(writer: BlockWriter, field: JavaField, isPut: boolean): string {
  const { owner } = field;
  if (field.isStatic)
    return writer.scope.name(
      owner.file ? writer.machine.statics.holderOf(field) : writer.machine.constructorOf(owner),
    );
  // Inner classes set their own fields before they call their superclass's constructor.
  const early = isPut && owner === writer.method.owner && writer.stack.at(-1)?.slot === UNMADE_THIS;
  return writer.pop(early ? UNMADE_THIS : 'L');
}
