import type { Receivers } from '../ir/feedback';
import { slotCount } from '../ir/types';
import { selectTarget } from '../link/dispatch';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import type { CallLink } from '../link/resolution';
import type { Callable } from './contracts';
import type { Tagged } from './JavaObject';
import type { Machine } from './machine';

/** For each value that a method's function takes, its place among the slots of the arguments. */
export function valueSlotsOf({ isStatic, signature }: JavaMethod): number[] {
  const slots = isStatic ? [] : [0];
  let next = slots.length;
  for (const parameter of signature.parameters) {
    slots.push(next);
    if (parameter === 'J') slots.push(next + 1);
    next += slotCount(parameter);
  }
  return slots;
}

/** Finds what one call instruction runs. */
export class CallSite {
  /** The slots that the receiver and the arguments take on the stack. */
  readonly slotCount: number;
  /** The descriptor of what the call gives. */
  readonly result: string;
  /** What runs if the call is not virtual, or its receiver is one of the API's own objects. */
  readonly declared: Callable;
  readonly #valueSlots: readonly number[];
  /** By the id of the receiver's class. */
  readonly #targets: (Callable | undefined)[] = [];

  constructor(
    private readonly machine: Machine,
    readonly link: CallLink,
    caller: JavaClass,
    /** Where `dispatch` counts the classes that a virtual call is made on. */
    private readonly receivers: Receivers | null = null,
  ) {
    const { method, isSuper } = link;
    this.#valueSlots = valueSlotsOf(method);
    this.result = method.signature.result;
    this.slotCount = method.signature.parameters.reduce(
      (sum, each) => sum + slotCount(each),
      method.isStatic ? 0 : 1,
    );
    this.declared = method.isApi
      ? machine.bridge.callOf(machine, method, isSuper, caller)
      : machine.executableOf(method);
  }

  /** The receiver and the arguments, which start at a slot. */
  valuesIn(slots: readonly unknown[], first: number): unknown[] {
    const valueSlots = this.#valueSlots;
    // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
    const values = new Array<unknown>(valueSlots.length);
    for (let index = 0; index < values.length; index++) values[index] = slots[first + valueSlots[index]];
    return values;
  }

  /** What a virtual call runs. */
  select(receiver: Tagged): Callable {
    return this.#targets[receiver.$id! | 0] ?? this.#find(receiver);
  }

  /** The same, for code that collects feedback. */
  dispatch(receiver: Tagged): Callable {
    const type = receiver.$class;
    this.receivers!.add(type?.file ? type : null);
    return this.select(receiver);
  }

  /** The ids of the classes that it has been made on, if all of them run the declared method. The API's are 0. */
  get idsOfDeclared(): number[] {
    const targets = this.#targets;
    return targets.every((target) => target === this.declared) ? targets.flatMap((_, id) => id) : [];
  }

  #find({ $class: type, $id: id }: Tagged): Callable {
    if (id === undefined) return (this.#targets[0] = this.declared);
    return (this.#targets[id] = this.machine.callableOf(selectTarget(this.link.method, type!)));
  }
}
