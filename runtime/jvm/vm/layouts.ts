import { type Blocking, traceWith } from '#kernel';
import { defineForwarders } from '../bridge/forwarders';
import { dotted, isReference } from '../classfile/descriptors';
import type { Constructor, JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { Scope } from '../compiler/scope';
import { CLASS } from '../natives/JavaObject';
import { describeObject } from '../natives/intrinsics';

const { assign, create, defineProperty, setPrototypeOf } = Object;

const HEADER_BYTES = 8;
const LAYOUT = Symbol('layout');

/** Stands for an object until the API's constructor makes it, and takes the fields that are set before. */
export interface Blank {
  readonly [LAYOUT]: ObjectLayout;
}

/** The JavaScript class of a class of the JAR. One that extends the API really extends its TypeScript class. */
export class ObjectLayout {
  readonly make: Constructor;
  readonly #fields: readonly JavaField[];
  readonly #blank: Blank = { [LAYOUT]: this };

  constructor(type: JavaClass) {
    const { machine, parent } = type;
    const own = [...type.fields.values()].filter((field) => !field.isStatic);
    const inherited = parent!.file === null ? [] : machine.layouts.of(parent!).#fields;
    this.#fields = [...inherited, ...own];
    const scope = new Scope();
    const heap = scope.name(machine.phone.heap);
    const bytes = HEADER_BYTES + bytesOf(this.#fields);
    const claim = `if(${heap}.used>${heap}.ceiling-${bytes})$claim(${bytes});else ${heap}.used+=${bytes};`;
    const clear = this.#fields
      .flatMap(zeroesOf)
      .map(([property, zero]) => `this.${property}=${zero};`)
      .join('');
    const root = scope.name(machine.constructorOf(type.root));
    this.make = scope.evaluate(
      type.isPlain
        ? `function(){${claim}${clear}}`
        : `class extends ${root}{constructor(...values){${claim}super(...values);${clear}}}`,
      'java-object',
    );
    const prototype = this.make.prototype as object;
    setPrototypeOf(prototype, machine.constructorOf(parent!)!.prototype);
    defineProperty(prototype, CLASS, { value: type });
    // Changing the function's own `name` would make `instanceof` slow.
    defineProperty(this.make, 'className', { value: dotted(type.name) });
    const ownBytes = bytesOf(own) + (parent!.file === null ? HEADER_BYTES : 0);
    traceWith(this.make, () => ownBytes);
    if (!type.isAbstract) defineForwarders(type, prototype);
    if (!Object.hasOwn(prototype, 'toString') && prototype.toString === Object.prototype.toString)
      defineProperty(prototype, 'toString', { value: toString });
  }

  blank(): Blank {
    return create(this.#blank);
  }

  /** Turns an object that a named constructor of the API has made into one of this class. */
  convert(object: object): object {
    for (const [property, zero] of this.#fields.flatMap(zeroesOf)) Reflect.set(object, property, zero);
    return setPrototypeOf(object, this.make.prototype);
  }
}

function toString(this: object): Blocking<string> {
  return describeObject(this);
}

export function construct(blank: Blank, ...values: unknown[]): object {
  return assign(new blank[LAYOUT].make(...values), blank);
}

export function adopt(blank: Blank, object: object): object {
  return assign(blank[LAYOUT].convert(object), blank);
}

/** A field's properties with their first values. */
export function zeroesOf({ property, info }: JavaField): [string, 0 | null][] {
  if (info.descriptor !== 'J') return [[property, isReference(info.descriptor) ? null : 0]];
  return [
    [property, 0],
    [`${property}h`, 0],
  ];
}

function bytesOf(fields: readonly JavaField[]): number {
  return fields.reduce(
    (sum, { info }) => sum + (info.descriptor === 'J' || info.descriptor === 'D' ? 8 : 4),
    0,
  );
}

export class Layouts {
  readonly #layouts = new Map<JavaClass, ObjectLayout>();
  readonly #waiting = new Map<JavaClass, ((prototype: object) => void)[]>();

  of(type: JavaClass): ObjectLayout {
    let layout = this.#layouts.get(type);
    if (layout !== undefined) return layout;
    this.#layouts.set(type, (layout = new ObjectLayout(type)));
    for (const action of this.#waiting.get(type) ?? []) action(layout.make.prototype);
    return layout;
  }

  /** Hands over a class's prototype now if it exists, and otherwise when it is made. */
  whenMade(type: JavaClass, action: (prototype: object) => void): void {
    const layout = this.#layouts.get(type);
    if (layout !== undefined) action(layout.make.prototype);
    else if (!this.#waiting.get(type)?.push(action)) this.#waiting.set(type, [action]);
  }
}
