import type { ClassFile } from '../classfile/class-file';
import type { ConstantPool } from '../classfile/constant-pool';
import { OBJECT, STRING, type Signature, descriptorOf } from '../classfile/descriptors';
import { type Instruction, newArrayName } from '../classfile/instructions';
import {
  DUPLICATIONS,
  ELEMENT_TYPES,
  OPERATIONS,
  Op,
  VALUE_TYPES,
  isInvoke,
  isLoad,
  isStore,
} from '../classfile/opcodes';
import {
  NULL,
  SECOND_HALF,
  type Type,
  UNINITIALISED_THIS,
  UNUSABLE,
  holdsReference,
  isArrayOfObjects,
  isAssignable,
  isReturnAddress,
  isUninitialised,
  isWide,
  typeOf,
  verify,
} from './types';

const WRONG_OPERAND = 'an operand has the wrong type';

/** What the verifier needs to know of a method, which need not be linked. */
export interface VerifiedMethod {
  readonly name: string;
  readonly isStatic: boolean;
  readonly signature: Signature;
  readonly owner: { readonly name: string; readonly file: ClassFile | null };
}

/** The types of a frame's local variables and stack, and what each instruction does to them (JVMS 4.10.2). */
export class TypeState {
  /** Set when an instruction gives a local variable another type. */
  localsChanged = false;
  readonly #pool: ConstantPool;

  constructor(
    private readonly method: VerifiedMethod,
    private readonly instructions: readonly (Instruction | undefined)[],
    readonly locals: Type[],
    readonly stack: Type[],
  ) {
    this.#pool = method.owner.file!.pool;
  }

  /** Throws a VerifyError if the instruction cannot run on these types. */
  step(instruction: Instruction): void {
    const { opcode, operand } = instruction;
    const operation = OPERATIONS[opcode];
    if (isLoad(opcode)) {
      this.#push(this.#local(operand, VALUE_TYPES[opcode - Op.ILOAD]));
    } else if (opcode <= Op.LDC) {
      if (opcode !== Op.NOP) this.#push(this.#constantType(instruction));
    } else if (operation !== undefined) {
      if (operation.operands.length === 2) this.#pop(operation.operands[1]);
      this.#pop(operation.operands[0]);
      this.#push(operation.result);
    } else if (opcode <= Op.SALOAD) {
      this.#pop('I');
      this.#push(this.#popArray(ELEMENT_TYPES[opcode - Op.IALOAD]));
    } else if (isStore(opcode)) {
      this.#store(
        operand,
        opcode === Op.ASTORE ? this.#popStorable() : this.#pop(VALUE_TYPES[opcode - Op.ISTORE]),
      );
    } else if (opcode <= Op.SASTORE) {
      const element = ELEMENT_TYPES[opcode - Op.IASTORE];
      this.#pop(typeOf(element));
      this.#pop('I');
      this.#popArray(element);
    } else if (opcode <= Op.SWAP) {
      this.#shuffle(opcode);
    } else if (opcode <= Op.RETURN) {
      this.#control(instruction);
    } else if (opcode <= Op.PUTFIELD) {
      this.#field(instruction);
    } else if (isInvoke(opcode)) {
      this.#invoke(instruction);
    } else {
      this.#object(instruction);
    }
  }

  #push(type: Type): void {
    this.stack.push(type);
    if (isWide(type)) this.stack.push(SECOND_HALF);
  }

  #popAny(): Type {
    verify(this.stack.length > 0, 'the stack is empty');
    return this.stack.pop()!;
  }

  #pop(wanted: Type): Type {
    if (isWide(wanted)) verify(this.#popAny() === SECOND_HALF, WRONG_OPERAND);
    const type = this.#popAny();
    verify(isAssignable(type, wanted), WRONG_OPERAND);
    return type;
  }

  #popStorable(): Type {
    const type = this.#popAny();
    verify(holdsReference(type) || isReturnAddress(type), WRONG_OPERAND);
    return type;
  }

  /** Gives the type of the array's elements. */
  #popArray(element: string): Type {
    const array = this.#popAny();
    if (array === NULL) return element === 'L' ? NULL : typeOf(element);
    const fits =
      element === 'L'
        ? isArrayOfObjects(array)
        : array[0] === '[' && (array[1] === element || (element === 'B' && array[1] === 'Z'));
    verify(fits, 'an array has the wrong type');
    return typeOf(array.slice(1));
  }

  #local(index: number, wanted: string): Type {
    const type = this.locals[index] ?? UNUSABLE;
    if (wanted === 'L' ? holdsReference(type) : wanted === 'R' ? isReturnAddress(type) : type === wanted)
      return type;
    verify(false, `local variable ${index} is unset or has the wrong type`);
  }

  #store(index: number, type: Type): void {
    const { locals } = this;
    if (locals[index] === type) return;
    const last = isWide(type) ? index + 1 : index;
    verify(last < locals.length, `there is no local variable ${last}`);
    if (index > 0 && isWide(locals[index - 1])) locals[index - 1] = UNUSABLE;
    if (isWide(locals[last])) locals[last + 1] = UNUSABLE;
    locals[last] = SECOND_HALF;
    locals[index] = type;
    this.localsChanged = true;
  }

  #constantType({ opcode, operand }: Instruction): Type {
    if (opcode === Op.SIPUSH) return 'I';
    if (opcode === Op.ACONST_NULL) return NULL;
    if (opcode !== Op.LDC) return opcode === Op.LCONST_0 ? 'J' : opcode === Op.FCONST_0 ? 'F' : 'D';
    const { kind } = this.#pool.constant(operand);
    return kind === 'string' ? STRING : kind === 'class' ? 'Ljava/lang/Class;' : kind;
  }

  /** Checks that the top `count` slots hold whole values. */
  #cut(count: number): number {
    const at = this.stack.length - count;
    verify(at >= 0, 'the stack is empty');
    verify(this.stack[at] !== SECOND_HALF, WRONG_OPERAND);
    return at;
  }

  #shuffle(opcode: Op): void {
    const { stack } = this;
    if (opcode <= Op.POP2) {
      stack.length = this.#cut(opcode - Op.POP + 1);
    } else if (opcode === Op.DUP) {
      stack.push(stack[this.#cut(1)]);
    } else if (opcode === Op.SWAP) {
      this.#cut(1);
      stack.push(...stack.splice(this.#cut(2), 1));
    } else {
      const [copied, depth] = DUPLICATIONS[opcode - Op.DUP];
      stack.splice(this.#cut(depth), 0, ...stack.slice(this.#cut(copied)));
    }
  }

  #control({ opcode, operand, next }: Instruction): void {
    if (opcode === Op.IINC) {
      this.#local(operand, 'I');
    } else if (opcode <= Op.IF_ACMPNE) {
      const type = opcode <= Op.IF_ICMPLE ? 'I' : OBJECT;
      this.#pop(type);
      if (opcode >= Op.IF_ICMPEQ) this.#pop(type);
    } else if (opcode === Op.JSR) {
      this.#push(`R${next}`);
    } else if (opcode === Op.RET) {
      this.#local(operand, 'R');
    } else if (opcode === Op.LOOKUPSWITCH) {
      this.#pop('I');
    } else if (opcode >= Op.IRETURN) {
      const result = typeOf(this.method.signature.result);
      const returned = VALUE_TYPES[opcode - Op.IRETURN] ?? 'V';
      verify(returned === (result.length > 1 ? 'L' : result), 'it returns the wrong type');
      if (result !== 'V') this.#pop(result);
    }
  }

  #field({ opcode, operand }: Instruction): void {
    const { owner, descriptor } = this.#pool.field(operand);
    const isPut = opcode === Op.PUTSTATIC || opcode === Op.PUTFIELD;
    if (isPut) this.#pop(typeOf(descriptor));
    // Inner classes set their own fields before they call their superclass's constructor.
    const isEarly =
      opcode === Op.PUTFIELD && this.stack.at(-1) === UNINITIALISED_THIS && owner === this.method.owner.name;
    if (opcode >= Op.GETFIELD) this.#pop(isEarly ? UNINITIALISED_THIS : OBJECT);
    if (!isPut) this.#push(typeOf(descriptor));
  }

  #invoke({ opcode, operand }: Instruction): void {
    const { owner, name } = this.#pool.method(operand);
    const { parameters, result } = this.#pool.signature(operand);
    const isConstructor = name === '<init>';
    verify(
      isConstructor ? opcode === Op.INVOKESPECIAL && result === 'V' : name !== '<clinit>',
      'it calls an initialiser',
    );
    for (let index = parameters.length - 1; index >= 0; index--) this.#pop(typeOf(parameters[index]));
    if (isConstructor) this.#initialise(this.#popAny(), owner);
    else if (opcode !== Op.INVOKESTATIC) this.#pop(OBJECT);
    if (result !== 'V') this.#push(typeOf(result));
  }

  #initialise(type: Type, constructed: string): void {
    const { name, file } = this.method.owner;
    const isThis = type === UNINITIALISED_THIS;
    const made =
      isThis || !isUninitialised(type)
        ? name
        : this.#pool.className(this.instructions[Number(type.slice(1))]!.operand);
    const fits = constructed === made || (isThis && constructed === file!.parent);
    verify(isUninitialised(type) && fits, 'a constructor is called on the wrong object');
    for (let at; (at = this.stack.indexOf(type)) >= 0;) this.stack[at] = descriptorOf(made);
    for (let at; (at = this.locals.indexOf(type)) >= 0;) this.#store(at, descriptorOf(made));
  }

  #object(instruction: Instruction): void {
    const { opcode, operand, offset, count } = instruction;
    switch (opcode) {
      case Op.NEW:
        this.#pool.className(operand);
        return this.#push(`U${offset}`);
      case Op.NEWARRAY:
      case Op.ANEWARRAY:
      case Op.MULTIANEWARRAY: {
        const name = newArrayName(this.#pool, instruction);
        verify(
          count > 0 && name.startsWith('['.repeat(count)),
          'an array has the wrong number of dimensions',
        );
        for (let index = 0; index < count; index++) this.#pop('I');
        return this.#push(name);
      }
      case Op.ARRAYLENGTH: {
        const array = this.#popAny();
        verify(array === NULL || array[0] === '[', 'it takes the length of what is not an array');
        return this.#push('I');
      }
      case Op.CHECKCAST:
      case Op.INSTANCEOF: {
        const type = descriptorOf(this.#pool.className(operand));
        this.#pop(OBJECT);
        return this.#push(opcode === Op.CHECKCAST ? type : 'I');
      }
      case Op.ATHROW:
      case Op.MONITORENTER:
      case Op.MONITOREXIT:
      case Op.IFNULL:
      case Op.IFNONNULL:
        this.#pop(OBJECT);
        return;
      default:
        verify(
          false,
          opcode === Op.INVOKEDYNAMIC
            ? 'it uses invokedynamic, which no handset has'
            : `there is no instruction ${opcode}`,
        );
    }
  }
}
