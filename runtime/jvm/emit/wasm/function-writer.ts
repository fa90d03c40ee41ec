import { type Code, LIKELY, UNLIKELY, flatten, leb128, list } from '#wasm/binary-format';
import { isPure, originOf, stateBefore } from '../../ir/effects';
import type { Block, Charge, Comparison, ExitReason, FrameState, Graph, Node } from '../../ir/graph';
import type { MethodBody } from '../../ir/method-body';
import { type Type, typeOf } from '../../ir/types';
import type { JavaClass } from '../../link/java-class';
import type { JavaField } from '../../link/members';
import type { Cause, Exits } from '../../vm/exits';
import { ControlFlowWriter, HOST_FRAME_WORDS } from '../control-flow';
import { ExitDescription, causeOf, constantOf } from '../exit-descriptions';
import { findInlinedNodes } from '../expression-trees';
import { elementAt, expressionOf, floatUnderRoot, repeatsArguments } from './expressions';
import type { HeapCopy } from './heap-copy';
import { claim, copyElements, newArray, newObject } from './heap-operations';
import {
  Instruction,
  NO_RESULT,
  apply,
  constant,
  get,
  int,
  load,
  set,
  store,
  valueTypeOf,
  when,
} from './instructions';
import { Address, Header, RECORD_HEADER_BYTES, SLOT_BYTES } from './memory';
import { type MemoryPlan, isParameter } from './memory-plan';
import { calleeOf, isArrayCopy, letterOf } from './program';

/** The one function that a module imports. It says whether the code must be left. */
const END_SLICE = 0;
/** The first parameter, as in JavaScript. */
const ROOM = 0;
/** A switch whose keys lie further apart than this, on average, compares with each in turn. */
const MAX_KEY_DISTANCE = 8;

/** What the functions of one module share. */
export interface ModuleContext {
  readonly plan: MemoryPlan;
  readonly heap: HeapCopy;
  readonly numberOf: (callee: MethodBody) => number;
}

/** Writes one graph as a function. It takes its room and its parameters, and keeps the fuel in the memory round calls. */
export class WasmFunctionWriter extends ControlFlowWriter {
  readonly parameters: readonly Node[];
  readonly result: Type;
  /** For each exit, the types of the values in its record. */
  readonly records: Type[][] = [];
  /** Which branches seldom lead out, so that the host keeps values in registers past them. */
  readonly hints: Code[] = [];
  words = 0;
  readonly #code: Code[] = [];
  readonly #types: number[] = [valueTypeOf('I')];
  readonly #locals = new Map<Node, number>();
  readonly #inlined: ReadonlySet<Node>;
  readonly #fuel: number;
  readonly #scratch: number;
  /** What a branch to each enclosing construct goes to, the innermost last. A loop is known by its header's phis. */
  readonly #labels: unknown[] = [];
  /** For each object, the blocks that have checked its family. */
  readonly #checked = new Map<Node, [Block, JavaClass][]>();

  constructor(
    graph: Graph,
    private readonly number: number,
    readonly exits: Exits,
    private readonly module: ModuleContext,
  ) {
    super(graph, { owed: 0 });
    this.#inlined = findInlinedNodes(graph, repeatsArguments);
    this.parameters = graph.entry.nodes.filter(isParameter);
    this.result = graph.entryState === null ? 'V' : typeOf(graph.body.method.result);
    for (const parameter of this.parameters) this.#localOf(parameter);
    this.#fuel = this.#types.push(valueTypeOf('I')) - 1;
    this.#scratch = this.#types.push(valueTypeOf('I')) - 1;
  }

  get signature(): Code {
    const results = this.result === 'V' ? [] : [valueTypeOf(this.result)];
    return [0x60, list(this.#types.slice(0, this.#fuel)), list(results)];
  }

  /** The function's entry in the code section. */
  write(): Code {
    const { graph } = this;
    const overflow = graph.entryState && this.#exit(graph.entry.end, graph.entryState);
    this.writeFrom(graph.entry);
    this.words = Math.max(graph.words, HOST_FRAME_WORDS + this.#types.length);
    const body = [
      list(this.#types.slice(this.#fuel).map((type) => [1, type])),
      set(this.#fuel, load('I', Address.FUEL)),
      set(ROOM, apply('sub', 'I', get(ROOM), int(this.words))),
      overflow === null ? [] : when(apply('lt', 'I', get(ROOM), int(0)), overflow),
      this.#code,
      Instruction.UNREACHABLE,
      Instruction.END,
    ];
    return list(flatten(body, [], this.hints));
  }

  protected openBlock(follower: unknown, instruction = Instruction.BLOCK): void {
    this.#code.push([instruction, NO_RESULT]);
    this.#labels.push(follower);
  }

  protected closeBlock(): void {
    this.#code.push([Instruction.END]);
    this.#labels.pop();
  }

  protected writeLoop(header: Block, safepoint: Node | null, writeBody: () => void): void {
    if (safepoint !== null) {
      this.openBlock(null, Instruction.LOOP);
      this.openBlock(null);
    }
    this.openBlock(header.phis, Instruction.LOOP);
    if (safepoint !== null) this.#code.push([this.#isOutOfFuel(), UNLIKELY, Instruction.BRANCH_IF, 1]);
    writeBody();
    this.closeBlock();
    if (safepoint === null) return;
    this.closeBlock();
    this.#code.push([this.#endSlice(safepoint), Instruction.BRANCH, 0]);
    this.closeBlock();
  }

  protected writeNodes(_block: Block, nodes: readonly Node[]): void {
    for (const node of nodes) this.#code.push(this.#statement(node));
  }

  protected writeIf(branch: Node, holds: boolean, writeArm: () => void): void {
    const leaves = branch.block!.successors.map(({ end }) => end.op === 'exit' || end.op === 'throw');
    const hint = leaves[0] === leaves[1] ? [] : leaves[0] === holds ? UNLIKELY : LIKELY;
    this.#code.push([this.#comparison(branch), holds ? [] : Instruction.IS_ZERO, hint]);
    this.openBlock(null, Instruction.IF);
    writeArm();
    this.closeBlock();
  }

  protected writeSwitch({ args, data }: Node, writeArm: (index: number) => void): void {
    const arms = (data as number[][]).slice(1);
    const depths = new Map(
      arms.flatMap((keys, depth) => keys.map((key): [number, Code] => [key, leb128(depth)])),
    );
    const least = Math.min(...depths.keys());
    const length = Math.max(...depths.keys()) - least + 1;
    const value = this.#of(args[0]);
    const otherwise = leb128(arms.length);
    for (let depth = 0; depth <= arms.length; depth++) this.openBlock(null);
    if (length > 0 && length <= MAX_KEY_DISTANCE * depths.size) {
      const table = Array.from({ length }, (_, index) => depths.get(least + index) ?? otherwise);
      this.#code.push([
        apply('sub', 'I', value, int(least)),
        Instruction.BRANCH_TABLE,
        list(table),
        otherwise,
      ]);
    } else {
      for (const [key, depth] of depths)
        this.#code.push([apply('eq', 'I', value, int(key)), Instruction.BRANCH_IF, depth]);
      this.#code.push([Instruction.BRANCH, otherwise]);
    }
    for (let index = 1; index <= arms.length; index++) {
      this.closeBlock();
      writeArm(index);
    }
    this.closeBlock();
  }

  protected writeMoves(from: Block, { phis, predecessors }: Block, owed: number): void {
    const index = predecessors.indexOf(from);
    const sets = phis.toReversed().map((phi) => set(this.#localOf(phi), []));
    this.#code.push([this.#pay(owed), phis.map((phi) => this.#of(phi.args[index])), sets]);
  }

  protected writeJump(to: Block, isBack: boolean): void {
    const depth = this.#labels.length - 1 - this.#labels.lastIndexOf(isBack ? to.phis : to);
    this.#code.push([Instruction.BRANCH, leb128(depth)]);
  }

  protected writeLast(end: Node): void {
    if (end.op === 'return')
      this.#code.push([this.#storeFuel(), end.args.map((arg) => this.#of(arg)), Instruction.RETURN]);
    else if (end.op === 'throw') this.#code.push(this.#exit(end, end.onThrow!, 'interpret', causeOf(end)));
    else this.#code.push(this.#exit(end, end.state!, end.data as ExitReason));
  }

  #localOf(node: Node): number {
    if (!this.#locals.has(node)) this.#locals.set(node, this.#types.push(valueTypeOf(node.type)) - 1);
    return this.#locals.get(node)!;
  }

  #of(value: Node): Code {
    const node = originOf(value);
    if (node.block !== null)
      return this.#inlined.has(node) ? this.#expression(node) : get(this.#localOf(node));
    const known = constantOf(node, this.module.plan.machine);
    return typeof known === 'object'
      ? int(this.module.heap.addressOf(known))
      : constant(node.type, known as number);
  }

  #expression(node: Node): Code {
    const radicand = floatUnderRoot(node);
    if (radicand !== null) return apply('sqrt', 'F', this.#of(radicand));
    const [a, b = []] = node.args.map((arg) => this.#of(arg));
    return expressionOf(node, a, b, this.module.plan.tests);
  }

  #comparison({ args: [a, b], data }: Node): Code {
    return apply(data as Comparison, a.type, this.#of(a), this.#of(b));
  }

  #fuelLess(cycles: number): Code {
    return apply('sub', 'I', get(this.#fuel), int(cycles));
  }

  #isOutOfFuel(): Code {
    return apply('lt', 'I', get(this.#fuel), int(0));
  }

  #pay(kept: number): Code {
    const cycles = this.debt.owed - kept;
    this.debt.owed = kept;
    return cycles === 0 ? [] : set(this.#fuel, this.#fuelLess(cycles));
  }

  #storeFuel(): Code {
    return [this.#pay(0), store('I', Address.FUEL, get(this.#fuel))];
  }

  #loadFuel(): Code {
    return set(this.#fuel, load('I', Address.FUEL));
  }

  #endSlice(node: Node): Code {
    return [
      this.#storeFuel(),
      Instruction.CALL,
      END_SLICE,
      this.#loadFuel(),
      when([], this.#exit(node, node.state!)),
    ];
  }

  /** Adds a record and returns. A cause takes the node's first argument. */
  #exit(node: Node, state: FrameState, reason: ExitReason = 'interpret', cause: Cause | null = null): Code {
    const passed: Node[] = [];
    let count = 0;
    const pass = (value: Node): number[] => {
      passed.push(value);
      return value.type === 'J' ? [count++, count++] : [count++];
    };
    if (cause !== null) pass(node.args[0]);
    const description = new ExitDescription(node, this.module.plan.machine, pass);
    const index = this.exits.all.push(description.exitAt(state, reason, cause, 0)) - 1;
    this.records.push(passed.map(({ type }) => type));
    const record = get(this.#scratch);
    return [
      store('I', Address.FUEL, this.#fuelLess(this.debt.owed)),
      set(this.#scratch, load('I', Address.RECORDS_END)),
      [int(this.number), int(index), get(ROOM)].map((word, at) => store('I', 4 * at, word, record)),
      passed.map((value, at) =>
        store(value.type, RECORD_HEADER_BYTES + SLOT_BYTES * at, this.#of(value), record),
      ),
      store(
        'I',
        Address.RECORDS_END,
        apply('add', 'I', record, int(RECORD_HEADER_BYTES + SLOT_BYTES * passed.length)),
      ),
      this.result === 'V' ? [] : constant(this.result, 0),
      Instruction.RETURN,
    ];
  }

  #statement(node: Node): Code {
    const { op, data } = node;
    if (isPure(node)) return this.#inlined.has(node) ? [] : set(this.#localOf(node), this.#expression(node));
    switch (op) {
      case 'parameter':
      case 'receiver':
      case 'refine':
        return [];
      case 'charge':
        this.debt.owed += (data as Charge).cycles;
        return [];
      case 'safepoint':
        return [this.#pay(0), when(this.#isOutOfFuel(), this.#endSlice(node))];
      case 'getField':
      case 'putField':
        return this.#field(node);
      case 'getElement':
      case 'putElement':
        return this.#element(node);
      case 'claim':
        return claim(int(data as number), this.#exit(node, node.state!), this.#scratch);
      case 'new':
        return newObject(this.#localOf(node), data as JavaClass, this.module.plan, this.module.heap);
      case 'newArray':
        return this.#arrayOperation(node);
      case 'call':
        return isArrayCopy(node) ? this.#arrayOperation(node) : this.#call(node);
      default:
        return when(
          this.#failureOf(node),
          node.onThrow === null
            ? this.#exit(node, node.state!, 'trap')
            : this.#exit(node, node.onThrow, 'interpret', causeOf(node)),
        );
    }
  }

  #failureOf(check: Node): Code {
    const { op, args } = check;
    const [value, other] = args.map((arg) => this.#of(arg));
    if (op === 'guard') return [this.#comparison(check), Instruction.IS_ZERO];
    if (op === 'checkCast')
      return apply('and', 'I', [other, Instruction.IS_ZERO], apply('ne', 'I', value, int(0)));
    if (op !== 'checkIndex') return apply('eq', args[0].type, value, constant(args[0].type, 0));
    return [apply('below', 'I', value, this.#lengthOf(args[1], other)), Instruction.IS_ZERO];
  }

  #lengthOf(array: Node, address: Code): Code {
    const { op, data, type } = originOf(array);
    const isKnown = op === 'constant' && data !== null;
    return isKnown
      ? int((data as unknown[]).length >> Number(type === '[J'))
      : load('I', Header.LENGTH, address);
  }

  /** The address of a constant array is part of the instruction. */
  #element(node: Node): Code {
    const [array, index, value] = node.args;
    const letter = node.data as string;
    const { op, data } = originOf(array);
    const offset = Header.BYTES + (op === 'constant' ? this.module.heap.addressOf(data as object) : 0);
    const address = elementAt(letter, op === 'constant' ? null : this.#of(array), this.#of(index));
    return node.op === 'putElement'
      ? store(letter, offset, this.#of(value), address)
      : set(this.#localOf(node), load(array.type === '[Z' ? 'Z' : letter, offset, address));
  }

  #field(node: Node): Code {
    const { op, args } = node;
    const field = node.data as JavaField;
    const { offset } = this.module.plan.placeOf(field);
    const holder = field.isStatic ? int(0) : this.#of(args[0]);
    const access =
      op === 'getField'
        ? set(this.#localOf(node), load(node.type, offset, holder))
        : store(args.at(-1)!.type, offset, this.#of(args.at(-1)!), holder);
    return field.isStatic ? access : [this.#checkFamily(node, field.owner.family), access];
  }

  /** The verifier does not compare classes, so damaged code could otherwise reach outside an object. */
  #checkFamily({ args, block }: Node, family: JavaClass): Code {
    const object = originOf(args[0]);
    const checks = this.#checked.get(object) ?? [];
    if (checks.some(([where, known]) => known === family && this.graph.flow.dominates(where, block!)))
      return [];
    this.#checked.set(object, [...checks, [block!, family]]);
    return when(apply('ne', 'I', load('I', Header.FAMILY, this.#of(object)), int(family.id)), [
      Instruction.UNREACHABLE,
    ]);
  }

  /** A new array or a copy. What cannot be done here is left to the interpreter, with nothing charged. */
  #arrayOperation(node: Node): Code {
    const { plan, heap } = this.module;
    const payment = this.#pay(0);
    const args = node.args.map((arg) => this.#of(arg));
    const exit = this.#exit(node, stateBefore(node));
    const [code, cycles] =
      node.op === 'newArray'
        ? newArray(this.#localOf(node), node.data as JavaClass, args[0], exit, plan, heap)
        : copyElements(letterOf(node.args[0].type)!, args, exit);
    return [payment, code, set(this.#fuel, apply('sub', 'I', this.#fuelLess(1), cycles))];
  }

  #call(node: Node): Code {
    this.debt.owed++;
    const args = node.args.map((arg) => this.#of(arg));
    const call = [get(ROOM), args, Instruction.CALL, leb128(this.module.numberOf(calleeOf(node)!))];
    return [
      this.#storeFuel(),
      node.type === 'V' ? call : set(this.#localOf(node), call),
      this.#loadFuel(),
      when(
        apply('ne', 'I', load('I', Address.RECORDS_END), int(Address.RECORDS)),
        this.#exit(node, node.state!),
      ),
    ];
  }
}
