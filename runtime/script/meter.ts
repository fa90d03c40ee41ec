import { type AnyNode, type CallExpression, type Program, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { MagicString } from 'magic-string';
import { isAlwaysAwaited } from '#api/member-facts';
import type { OptionalApi } from '#api/optional-api';
import { OPTIONAL_APIS } from '#api/registry';
import { mayBlock } from './blocking-calls';
import { CallGraph } from './call-graph';
import { CheckedIndexes } from './checked-indexes';
import { CYCLES_PER_CATCH, CostEstimate } from './cost';
import { CoverageMarker } from './coverage';
import { Hoisting } from './hoisting';
import { UNROLLED_TURNS, isWorthUnrolling, unrolledTurns } from './loops';
import { HOOK_PREFIX, MAX_CYCLES, type MeteredScript, PROLOGUE, ScriptFault } from './metered-script';
import { Reach } from './reach';
import { constantDeclarations } from './constant-declarations';
import {
  type FunctionNode,
  type LoopNode,
  calledName,
  inOptionalChain,
  isArithmetic,
  isFunction,
  isLoop,
  nameOf,
} from './syntax';

const TURNS = `${HOOK_PREFIX}turns`;
/** What the meter may edit, apart from functions and loops. */
const EDITED = new Set([
  'CallExpression',
  'NewExpression',
  'SpreadElement',
  'CatchClause',
  'LabeledStatement',
]);
const AWAITING = new Set(['YieldExpression', 'ReturnStatement', 'ArrowFunctionExpression']);
/** The built-in methods that can take far longer than their input is long. */
const SLOW_METHOD = /^(exec|test|match|replace|replaceAll|search|split|sort|toSorted)$/;
const TYPED_ARRAY = /^(?:Big)?(?:Int|Uint|Float)(8|16|32|64)(?:Clamped)?Array$/;

export interface MeterOptions {
  /** The optional APIs whose calls it may make. */
  readonly apis?: readonly OptionalApi[];
  readonly profiling?: boolean;
  /** Whether code that allocates also looks at the host's memory alarm. */
  readonly watched?: boolean;
  /** Whether the script notes the places that it reaches. */
  readonly covered?: boolean;
  /** Whether an inspector will set breakpoints in it. */
  readonly inspected?: boolean;
}

/** Adds the CPU's charges to a midlet's script. */
export function meterScript(
  script: string,
  {
    apis = OPTIONAL_APIS,
    profiling = false,
    watched = false,
    covered = false,
    inspected = false,
  }: MeterOptions = {},
): MeteredScript {
  const source = PROLOGUE + script;
  const program = parseScript(source);
  const reach = new Reach();
  const text = new MagicString(source);
  for (const { start } of constantDeclarations(program)) text.update(start, start + 'var'.length, 'let');
  const calls = new CallGraph();
  const costs = new CostEstimate();
  // Hoisted, inlined and unrolled code would note no coverage, and would confuse a debugger.
  const hoisting = covered || inspected ? null : new Hoisting(program, text);
  // A walk takes as long as parsing, so there is only one. It notes the nodes that are edited afterwards.
  const edited: AnyNode[][] = [];
  fullAncestor(program, (node, _state, ancestors, type) => {
    if (node === program) return;
    const path = ancestors as AnyNode[];
    reach.visit(node);
    costs.add(node, path.at(-2)!);
    calls.visit(path);
    hoisting?.survey(path, type === 'VariablePattern');
    if (covered || EDITED.has(node.type) || isFunction(node) || isLoop(node)) edited.push([...path]);
  });
  const meter = new Meter(text, costs, calls, hoisting, apis, profiling, watched);
  const marker = covered ? new CoverageMarker(text) : null;
  const indexes = hoisting && new CheckedIndexes(text, reach);
  for (const path of edited) {
    if (indexes?.inline(path)) continue;
    meter.visit(path);
    marker?.visit(path);
  }
  text.appendLeft(PROLOGUE.length, hoisting?.declarations ?? '');
  return {
    code: text.toString(),
    mappings: () => text.generateDecodedMap({ hires: 'boundary' }).mappings,
    names: [...reach.names],
    imports: reach.imports,
    methods: meter.methods,
    places: marker?.places ?? [],
  };
}

/** Edits a script node by node, children first. A `path` leads from the program to a node. */
class Meter {
  readonly methods: MeteredScript['methods'] = [];
  readonly #methodIndexes = new Map<AnyNode, number>();
  /** By name, whether a call may block. */
  readonly #blocking = new Map<string, boolean>();

  constructor(
    private readonly text: MagicString,
    private readonly costs: CostEstimate,
    private readonly calls: CallGraph,
    private readonly hoisting: Hoisting | null,
    private readonly apis: readonly OptionalApi[],
    private readonly profiling: boolean,
    private readonly watched: boolean,
  ) {}

  visit(path: readonly AnyNode[]): void {
    const node = path.at(-1)!;
    const parent = path.at(-2)!;
    if (isFunction(node)) this.#meterFunction(node, path);
    else if (isLoop(node)) this.#meterLoop(node, path);
    else if (node.type === 'CatchClause')
      this.text.appendLeft(
        node.body.start + 1,
        `${this.#charge(path, CYCLES_PER_CATCH)}${this.#checks(parent.start, true)};`,
      );
    const loopPath = pathToLoop(path);
    if (loopPath !== null) this.hoisting?.surround(node, loopPath);
    if (node.type === 'CallExpression' || node.type === 'NewExpression') this.#countArray(node);
    if (node.type === 'CallExpression') this.#packArray(node);
    if (node.type === 'CallExpression') this.#watchResult(node, parent);
    if (node.type === 'CallExpression' && this.watched) this.#notePlace(node);
    if (node.type === 'SpreadElement' && this.watched)
      this.#wrap(node.argument, `${HOOK_PREFIX}checkSpread((`, '))');
  }

  #wrap({ start, end }: AnyNode, before: string, after: string): void {
    this.text.prependRight(start, before).appendLeft(end, after);
  }

  #meterFunction(node: FunctionNode, path: readonly AnyNode[]): void {
    if (node.async) throw new ScriptFault(node.start, 'a native async function cannot run on the phone');
    const isEntry = this.#methodOf(path) === this.#methodIndexes.get(node);
    const checks = this.calls.mayRecurse(node) ? this.#checks(node.start, this.calls.mayAllocate(node)) : '';
    const charge = this.#charge(path, this.costs.cyclesOf(node), isEntry) + checks;
    if (node.body.type === 'BlockStatement') this.text.appendLeft(node.body.start + 1, `${charge};`);
    else this.#wrap(node.body, `(${charge},`, ')');
  }

  #meterLoop(node: LoopNode, path: readonly AnyNode[]): void {
    const cycles = this.costs.cyclesOf(node);
    const checks = this.#checks(node.start, this.calls.mayAllocate(node));
    if (path.at(-2)!.type === 'LabeledStatement' || !isWorthUnrolling(node, cycles))
      return this.#wrap(node.body, `{${this.#charge(path, cycles)}${checks};`, '}');
    const round = this.#charge(path, UNROLLED_TURNS * cycles) + checks;
    if (this.hoisting !== null) {
      const arrays = this.hoisting.hoistArrays(path);
      const refund = (turns: number): string => this.#charge(path, -turns * cycles);
      return this.#wrap(
        node.body,
        `{${round};${unrolledTurns(node, this.text.original, arrays, refund)}`,
        '}',
      );
    }
    // A loop that is left rolled costs the same, also if it throws.
    this.#wrap(node.body, `{if(${TURNS}++%${UNROLLED_TURNS}===0)${round};`, '}');
    const unused = `(-${TURNS}&${UNROLLED_TURNS - 1})*${-cycles}`;
    this.#wrap(node, `{let ${TURNS}=0;`, `;${this.#charge(path, unused)}}`);
  }

  /** Counts a new array against the heap. A plain one holds references, and needs no `new`. */
  #countArray({
    type,
    callee,
    arguments: [length],
  }: AnyNode & { type: 'CallExpression' | 'NewExpression' }): void {
    if (length === undefined || length.type === 'SpreadElement') return;
    if (type === 'CallExpression' && !isArray(callee)) return;
    const name = calledName(callee);
    const bits = name === 'Array' ? '32' : TYPED_ARRAY.exec(name)?.[1];
    if (bits !== undefined) this.#wrap(length, `${HOOK_PREFIX}allocate(${Number(bits) / 8},(`, '))');
  }

  /** Has `new Array(length).fill(value)` fill an array that never had holes. */
  #packArray({ callee, arguments: values }: CallExpression): void {
    if (callee.type !== 'MemberExpression' || calledName(callee) !== 'fill') return;
    const { object } = callee;
    const isNew =
      (object.type === 'NewExpression' || object.type === 'CallExpression') && isArray(object.callee);
    if (isNew && values.length === 1 && values[0].type !== 'SpreadElement' && !inOptionalChain(object))
      this.#wrap(object, ` ${HOOK_PREFIX}packed(`, ')');
  }

  /** Has the result of a call that may block checked, where the script does not await it. */
  #watchResult(node: CallExpression, parent: AnyNode): void {
    if (isArithmetic(node)) return;
    const name = calledName(node.callee);
    if (!this.#blocking.has(name)) this.#blocking.set(name, mayBlock(name, this.apis));
    if (AWAITING.has(parent.type) || !this.#blocking.get(name) || inOptionalChain(node)) return;
    const hook = isAlwaysAwaited(name) ? 'watchFrame' : 'watch';
    this.#wrap(node, ` ${HOOK_PREFIX}${hook}(${node.start},${parent.type === 'ExpressionStatement'},`, ')');
  }

  /** Has the place of a call noted, in case the script gets stuck in it. */
  #notePlace(node: CallExpression): void {
    if (SLOW_METHOD.test(calledName(node.callee)) && !inOptionalChain(node))
      this.#wrap(node, ` ${HOOK_PREFIX}leave(${HOOK_PREFIX}enter(${node.start}),`, ')');
  }

  /** It ends in an expression whose value is the fuel that is left. */
  #charge(path: readonly AnyNode[], cycles: number | string, isEntry = false): string {
    const charge = `(${HOOK_PREFIX}meter.fuel-=${cycles})`;
    const method = this.profiling ? this.#methodOf(path) : -1;
    return method < 0 ? charge : `${HOOK_PREFIX}count(${method},${cycles},${+isEntry}),${charge}`;
  }

  /** What follows a charge, to end a script that runs on and on or fills the memory. */
  #checks(at: number, allocates: boolean): string {
    const alarm =
      allocates && this.watched ? `,${HOOK_PREFIX}alarm[0]&&${HOOK_PREFIX}checkMemory(${at})` : '';
    return `<${-MAX_CYCLES}&&${HOOK_PREFIX}endless(${at})${alarm}`;
  }

  /** The index in `methods` of the innermost function on a path that has a name, or -1. */
  #methodOf(path: readonly AnyNode[]): number {
    for (let depth = path.length - 1; depth > 0; depth--) {
      const node = path[depth];
      const name = isFunction(node) ? nameOf(path, depth) : null;
      if (name === null) continue;
      if (!this.#methodIndexes.has(node))
        this.#methodIndexes.set(node, this.methods.push({ name, at: node.start, end: node.end }) - 1);
      return this.#methodIndexes.get(node)!;
    }
    return -1;
  }
}

function isArray(callee: AnyNode): boolean {
  return callee.type === 'Identifier' && callee.name === 'Array';
}

/** If a path ends at a loop with no label, or at the first label of one, the path to that loop. */
function pathToLoop(path: readonly AnyNode[]): readonly AnyNode[] | null {
  let node = path.at(-1)!;
  if (path.at(-2)!.type === 'LabeledStatement') return null;
  for (; node.type === 'LabeledStatement'; node = node.body) path = [...path, node.body];
  return isLoop(node) ? path : null;
}

function parseScript(source: string): Program {
  try {
    return parse(source, { ecmaVersion: 2022, sourceType: 'script' });
  } catch (error) {
    const { pos = 0, message } = error as SyntaxError & { pos?: number };
    throw new ScriptFault(pos, message.replace(/ \(\d+:\d+\)$/, ''));
  }
}
