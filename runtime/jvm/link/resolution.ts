// Resolves what an instruction names (JVMS 5.4.3). This runs no code, so the midlet cannot tell when it happens.
import { apiTitleOf } from '#api/catalog';
import {
  AbstractMethodError,
  IllegalAccessError,
  IncompatibleClassChangeError,
  InstantiationError,
  NoSuchFieldError,
  NoSuchMethodError,
} from '#api/java/lang/exceptions';
import { FINAL, STATIC } from '../classfile/class-file';
import type { MemberReference } from '../classfile/constant-pool';
import { OBJECT, descriptorOf, dotted } from '../classfile/descriptors';
import { type Instruction, newArrayName } from '../classfile/instructions';
import { Op, isInvoke } from '../classfile/opcodes';
import { type LinkFailure, isLinkFailure } from './class-loader';
import type { JavaClass } from './java-class';
import { type JavaField, JavaMethod, memberKey } from './members';

interface Resolved {
  /** A class that must be initialised before the instruction runs. */
  readonly initialises: JavaClass | null;
}

export interface CallLink extends Resolved {
  readonly kind: 'call';
  readonly method: JavaMethod;
  /** The class through which a virtual call is made. It is null if the call always runs `method`. */
  readonly receiver: JavaClass | null;
  /** Whether it asks for this very method of the API, even if the receiver overrides it. */
  readonly isSuper: boolean;
}

export interface FieldLink extends Resolved {
  readonly kind: 'field';
  readonly field: JavaField;
}

export interface ClassLink extends Resolved {
  readonly kind: 'class';
  readonly type: JavaClass;
}

export interface FailedLink {
  readonly kind: 'failed';
  readonly initialises: null;
  readonly error: LinkFailure;
}

export type Link = CallLink | FieldLink | ClassLink | FailedLink;

/** Stands for an instruction that the API carries out: the use of one of its fields, or a cast that it hooks. */
export class ApiAccessor extends JavaMethod {
  constructor(
    owner: JavaClass,
    name: '<get>' | '<put>' | '<cast>',
    descriptor: string,
    readonly field: JavaField | null,
  ) {
    super(owner, { name, descriptor, flags: field?.isStatic === false ? 0 : STATIC, body: null });
  }
}

/** For each class, its links by operand and opcode. */
const links = new WeakMap<JavaClass, Map<number, Link>>();

/** Links a verified instruction of `caller` that names a member or a class. */
export function resolve(caller: JavaClass, instruction: Instruction): Link {
  const key = (instruction.operand << 8) | instruction.opcode;
  let known = links.get(caller);
  if (known === undefined) links.set(caller, (known = new Map()));
  let link = known.get(key);
  if (link === undefined) known.set(key, (link = resolveAfresh(caller, instruction)));
  return link;
}

function resolveAfresh(caller: JavaClass, instruction: Instruction): Link {
  const { opcode } = instruction;
  try {
    if (isInvoke(opcode)) return resolveCall(caller, instruction);
    return opcode >= Op.GETSTATIC && opcode <= Op.PUTFIELD
      ? resolveField(caller, instruction)
      : resolveClass(caller, instruction);
  } catch (error) {
    if (!isLinkFailure(error)) throw error;
    return { kind: 'failed', initialises: null, error };
  }
}

/** Code that is running shows that its own class and superclasses have begun their initialisation. */
function toInitialise(caller: JavaClass, type: JavaClass): JavaClass | null {
  const hasBegun = type === caller || (!type.isInterface && caller.isSubtypeOf(type));
  return type.needsInitialising && !hasBegun ? type : null;
}

function directCall(method: JavaMethod, initialises: JavaClass | null = null, isSuper = false): CallLink {
  return { kind: 'call', initialises, method, receiver: null, isSuper };
}

function resolveCall(caller: JavaClass, { opcode, operand }: Instruction): CallLink {
  const reference = caller.file!.pool.method(operand);
  const type = caller.loader.load(reference.owner);
  const key = memberKey(reference.name, reference.descriptor);
  const isConstructor = reference.name === '<init>';
  const method = isConstructor ? type.methods.get(key) : type.findMethod(key);
  if (method === undefined) throw new NoSuchMethodError(describeMissing(type, reference));
  if (method.isStatic !== (opcode === Op.INVOKESTATIC))
    throw new IncompatibleClassChangeError(
      `${method.qualifiedName} is ${method.isStatic ? '' : 'not '}static`,
    );
  if (method.isStatic) return directCall(method, toInitialise(caller, method.owner));
  if (isConstructor) return directCall(method, null, method.isApi && type === caller.parent);
  if (method.isPrivate) return directCall(method);
  if (opcode !== Op.INVOKESPECIAL)
    return method.isFinal
      ? directCall(method)
      : { kind: 'call', initialises: null, method, receiver: type, isSuper: false };
  const isInherited = type !== caller && !type.isInterface && caller.isSubtypeOf(type);
  const target = isInherited ? caller.parent!.select(method) : method;
  if (target.isAbstract) throw new AbstractMethodError(target.qualifiedName);
  return directCall(target, null, target.isApi);
}

function resolveField(caller: JavaClass, { opcode, operand }: Instruction): Link {
  const reference = caller.file!.pool.field(operand);
  const { name, descriptor } = reference;
  const isStatic = opcode <= Op.PUTSTATIC;
  const type = caller.loader.load(reference.owner);
  const field = type.findField(memberKey(name, descriptor));
  if (field === undefined) throw new NoSuchFieldError(describeMissing(type, reference));
  if (field.isStatic !== isStatic)
    throw new IncompatibleClassChangeError(`${dotted(type.name)}.${name} is ${isStatic ? 'not ' : ''}static`);
  if (field.owner.file !== null)
    return { kind: 'field', initialises: isStatic ? toInitialise(caller, field.owner) : null, field };
  if (opcode === Op.GETSTATIC || opcode === Op.GETFIELD)
    return directCall(new ApiAccessor(field.owner, '<get>', `()${descriptor}`, field));
  if (isStatic || field.info.flags & FINAL)
    throw new IllegalAccessError(`${dotted(type.name)}.${name} is final`);
  return directCall(new ApiAccessor(field.owner, '<put>', `(${descriptor})V`, field));
}

function resolveClass(caller: JavaClass, instruction: Instruction): Link {
  const { opcode, operand } = instruction;
  const { pool } = caller.file!;
  const makesArray = opcode === Op.NEWARRAY || opcode === Op.ANEWARRAY || opcode === Op.MULTIANEWARRAY;
  const type = caller.loader.load(makesArray ? newArrayName(pool, instruction) : pool.className(operand));
  if (opcode === Op.CHECKCAST && type.api?.cast !== undefined)
    return directCall(new ApiAccessor(type, '<cast>', `(${OBJECT})${descriptorOf(type.name)}`, null));
  if (opcode === Op.NEW && type.isAbstract) throw new InstantiationError(dotted(type.name));
  return { kind: 'class', initialises: opcode === Op.NEW ? toInitialise(caller, type) : null, type };
}

function describeMissing(type: JavaClass, { name, descriptor }: MemberReference): string {
  const member = `${dotted(type.name)}.${name}${descriptor.startsWith('(') ? '' : ' '}${descriptor}`;
  if (type.file !== null) return `${member} (not in the JAR)`;
  return `${member} (not in ${apiTitleOf(type.name, name, descriptor) ?? 'Java'} as the ${type.loader.profile.name} has it)`;
}
