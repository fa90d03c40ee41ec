// The JavaScript for one node. The variable `f` holds the fuel, `M` is the meter, `T` the thread and `d` the room.
import { isPure } from '../ir/effects';
import type { Charge, Node, TracedPlace } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { nullPointer, outOfBounds } from '../vm/faults';
import { Placeholder, zeroesOf } from '../vm/layouts';
import { divideLongs, remainderOfLongs, toLong } from '../vm/numbers';
import { passThrough } from '../vm/traces';
import { endSlice } from '../vm/unwinding';
import { writeCall, writeNewArray } from './calls';
import { causeOf } from './exit-descriptions';
import type { ExitWriter } from './exit-writer';
import { comparisonOf, expressionOf } from './expressions';
import type { Values } from './values';

/** V8 cannot inline a proxy. It would otherwise put the scheduler in every loop, in place of callees. */
const opaqueEndSlice = new Proxy(endSlice, {});

/**
 * A safepoint reads this property in place of a call. V8 keeps one record for all of a function's
 * reads of it, and so does not throw its optimised code away when each safepoint first runs out of fuel.
 */
export const scheduler = new (class {
  get preempts(): boolean {
    return opaqueEndSlice() === true;
  }
})();

export class StatementWriter {
  /** A load that the check of its index has already made. */
  #loaded: Node | null = null;

  constructor(
    readonly values: Values,
    readonly exits: ExitWriter,
  ) {}

  /** Changes the fuel so that `kept` cycles are owed. */
  pay(kept = 0): string {
    const cycles = this.exits.owed - kept;
    this.exits.owed = kept;
    return cycles === 0 ? '' : `f=f${cycles > 0 ? '-' : '+'}${Math.abs(cycles)}|0;`;
  }

  /** Takes all that is owed, and puts the fuel where other code can see it. */
  storeFuel(): string {
    const { owed } = this.exits;
    this.exits.owed = 0;
    return owed === 0 ? 'M.fuel=f;' : `M.fuel=f-${owed}|0;`;
  }

  /** Notes cycles as owed. Only under the profiler does that take any code. */
  charge({ body, cycles, calls }: Charge): string {
    const { values } = this;
    const code = values.machine.executableOf(body.method);
    this.exits.owed += cycles;
    if (code.body !== body || code.account === null) return '';
    const account = values.name(code.account);
    return `${account}.cycles+=${cycles};${calls > 0 ? `${account}.calls++;` : ''}`;
  }

  /** What a safepoint does once the fuel has run out. */
  endSlice(node: Node): string {
    return `M.fuel=f;if(S.preempts)${this.exits.write(node, node.state!, { isExpected: true })}f=M.fuel;`;
  }

  /** `next` is the node after it in its block. */
  write(node: Node, next: Node | undefined): string {
    const { values } = this;
    const { machine } = values;
    const { op, args, data } = node;
    if (isPure(node)) return this.#compute(node);
    switch (op) {
      case 'parameter':
      case 'receiver':
      case 'exception':
        return '';
      case 'fault':
        return `${values.variableOf(node)}=${values.name(data === 'checkNull' ? nullPointer : outOfBounds)}(${values.of(args[0])});`;
      case 'trace':
        return `${values.name(passThrough)}(${values.of(args[0])},${values.name(data)},${(data as TracedPlace).isCaught});`;
      case 'charge':
        return this.charge(data as Charge);
      case 'safepoint':
        return `${this.pay()}if(f<0){${this.endSlice(node)}}`;
      case 'refine':
        return `${values.variableOf(node)}=${values.of(args[0])};`;
      case 'getField':
      case 'putField':
        return this.#field(node);
      case 'getElement':
      case 'putElement':
        return node === this.#loaded ? '' : this.#element(node);
      case 'claim': {
        const heap = values.name(machine.phone.heap);
        return `if((r=${heap}.used+${data as number}|0)>${heap}.ceiling)${this.#slowPath(node)}${heap}.used=r;`;
      }
      case 'initialised': {
        const type = values.name(data);
        return `if(${type}.uninitialised&&!${values.name(machine.statics)}.isInitialising(${type}))${this.#slowPath(node)}`;
      }
      case 'lock':
      case 'unlock':
        return `if(!${values.name(machine.monitors)}.${op === 'lock' ? 'tryEnter' : 'tryExit'}(${values.of(args[0])}))${this.#slowPath(node)}`;
      case 'new': {
        const type = data as JavaClass;
        const made = type.isPlain
          ? `new ${values.name(machine.layouts.constructorOf(type))}(${type.id})`
          : `new ${values.name(Placeholder)}(${values.name(machine.layouts.of(type))})`;
        return `${values.variableOf(node)}=${made};`;
      }
      case 'newArray':
        return writeNewArray(this, node);
      case 'call':
        return writeCall(this, node);
      default:
        return this.#check(node, next);
    }
  }

  #slowPath(node: Node): string {
    return this.exits.write(node, node.state!, { isExpected: true });
  }

  #compute(node: Node): string {
    const { values } = this;
    if (node.op === 'pair' || values.isInlined(node)) return '';
    const variable = values.variableOf(node);
    if (node.type !== 'J') return `${variable}=${expressionOf(node, values)};`;
    const routine = node.op === 'convert' ? toLong : node.op === 'div' ? divideLongs : remainderOfLongs;
    return `${variable}=${values.name(routine)}(${node.args.flatMap((arg) => values.partsOf(arg)).join()})|0;${variable}h=T.high|0;`;
  }

  #field(node: Node): string {
    const { values } = this;
    const field = node.data as JavaField;
    const holder = field.isStatic
      ? values.name(values.machine.statics.holderOf(field))
      : values.of(node.args[0]);
    const places = zeroesOf(field).map(([property]) => `${holder}.${property}`);
    return this.#move(node, places, '');
  }

  #element(node: Node): string {
    const [array, index] = node.args.slice(0, 2).map((arg) => this.values.of(arg));
    const places =
      node.data === 'J' ? [`${array}[${index}*2]`, `${array}[${index}*2+1]`] : [`${array}[${index}]`];
    return this.#move(node, places, coercionOf(node));
  }

  /** A load from some places, or a store of the node's last argument to them. */
  #move(node: Node, places: readonly string[], coercion: string): string {
    const isStore = node.type === 'V';
    const parts = this.values.partsOf(isStore ? node.args.at(-1)! : node);
    return places
      .map((place, half) => (isStore ? `${place}=${parts[half]};` : `${parts[half]}=${place}${coercion};`))
      .join('');
  }

  #check(node: Node, next: Node | undefined): string {
    const { values } = this;
    const { op, args, data } = node;
    const [value, high] = values.partsOf(args[0]);
    const unless = (fails: string, ...operands: string[]): string =>
      `if(${fails})` +
      (node.onThrow === null
        ? this.exits.write(node, node.state!, { reason: 'trap' })
        : this.exits.write(node, node.onThrow, { cause: causeOf(node), operands }));
    switch (op) {
      case 'checkNull':
        return unless(`${value}===null`);
      case 'checkDivisor':
        return unless(high === undefined ? `${value}===0` : `(${value}|${high})===0`);
      case 'checkCast':
        return unless(`${values.of(args[1])}===0&&${value}!==null`, value);
      case 'checkStore': {
        const array = values.of(args[1]);
        const isOther = `${value}!==null&&${value}.$class!==${array}.$class?.element`;
        return unless(
          `${isOther}&&!${values.name(values.machine.classes)}.canStore(${array},${value})`,
          value,
        );
      }
      case 'checkIndex': {
        // An array gives `undefined` past its ends, which V8 tests with the check that it makes anyway.
        const element = `${values.of(args[1])}[${value}${data === 'J' ? '*2' : ''}]`;
        if (next?.op !== 'getElement' || next.args[1] !== node || data === 'J')
          return unless(`${element}===void 0`, value);
        const variable = values.variableOf((this.#loaded = next));
        const coercion = coercionOf(next) && `${variable}|=0;`;
        return unless(`(${variable}=${element})===void 0`, value) + coercion;
      }
      default:
        return unless(`!${comparisonOf(node, values)}`);
    }
  }
}

/** An int can be an index, so it must be a number even if the API has been made to put an object in the array. */
function coercionOf({ type }: Node): string {
  return type === 'I' || type === 'J' ? '|0' : '';
}
