import { type AnyNode, type CallExpression, type Program, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { MagicString } from 'magic-string';
import { isAlwaysAwaited } from '#api/member-facts';
import type { OptionalApi } from '#api/optional-api';
import { OPTIONAL_APIS } from '#api/registry';
import { mayBlock } from './blocking-calls';
import { CYCLES_PER_CATCH, CostEstimate } from './cost';
import { CoverageMarker } from './coverage';
import { allocates, asIfUnrolled, isLeafLoop, isWorthUnrolling, unrolledTurns } from './loops';
import { HOOK_PREFIX, MAX_CYCLES, type MeteredScript, PROLOGUE, ScriptFault } from './metered-script';
import { reachOf } from './reach';
import { constantDeclarations } from './constant-declarations';
import {
  type FunctionNode,
  type LoopNode,
  calledName,
  inOptionalChain,
  isFunction,
  isLoop,
  nameOf,
} from './syntax';

const TURNS = `${HOOK_PREFIX}turns`;
const AWAITING = new Set(['YieldExpression', 'ReturnStatement', 'ArrowFunctionExpression']);
/** The built-in methods that can take far longer than their input is long. */
const SLOW_METHOD = /^(exec|test|match|replace|replaceAll|search|split|sort|toSorted)$/;
const TYPED_ARRAY = /^(?:Big)?(?:Int|Uint|Float)(8|16|32|64)(?:Clamped)?Array$/;

export interface MeterOptions {
  /** The optional APIs whose calls it may make. */
  readonly apis?: readonly OptionalApi[];
  readonly profiling?: boolean;
  /** Whether each charge also looks at the host's memory alarm. */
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
  const reach = reachOf(program);
  const text = new MagicString(source);
  for (const { start } of constantDeclarations(program)) text.update(start, start + 'var'.length, 'let');
  const meter = new Meter(text, apis, profiling, watched, !covered && !inspected);
  const marker = covered ? new CoverageMarker(text) : null;
  fullAncestor(program, (_node, _state, path) => {
    meter.visit(path as AnyNode[]);
    marker?.visit(path as AnyNode[]);
  });
  return {
    code: text.toString(),
    mappings: () => text.generateDecodedMap({ hires: 'boundary' }).mappings,
    ...reach,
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
  readonly #costs = new CostEstimate();

  constructor(
    private readonly text: MagicString,
    private readonly apis: readonly OptionalApi[],
    private readonly profiling: boolean,
    private readonly watched: boolean,
    /** The copies in an unrolled loop note no coverage, and have no breakpoints. */
    private readonly unrolls: boolean,
  ) {}

  visit(path: readonly AnyNode[]): void {
    const node = path.at(-1)!;
    const parent = path.at(-2);
    if (parent === undefined) return;
    this.#costs.add(node, parent);
    if (isFunction(node)) this.#meterFunction(node, path);
    else if (isLoop(node)) this.#meterLoop(node, path);
    else if (node.type === 'CatchClause')
      this.text.appendLeft(node.body.start + 1, `${this.#charge(path, parent.start, CYCLES_PER_CATCH)};`);
    if (node.type === 'CallExpression' || node.type === 'NewExpression') this.#countArray(node);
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
    const charge = this.#charge(path, node.start, this.#costs.cyclesOf(node), isEntry);
    if (node.body.type === 'BlockStatement') this.text.appendLeft(node.body.start + 1, `${charge};`);
    else this.#wrap(node.body, `(${charge},`, ')');
  }

  /** A leaf loop counts its turns in a variable, and pays once at its end. */
  #meterLoop(node: LoopNode, path: readonly AnyNode[]): void {
    const cycles = this.#costs.cyclesOf(node);
    if (path.at(-2)!.type === 'LabeledStatement' || !isLeafLoop(node))
      return this.#wrap(node.body, `{${this.#charge(path, node.start, cycles)};`, '}');
    let head = `++${TURNS}>${Math.ceil(MAX_CYCLES / cycles)}&&${HOOK_PREFIX}endless(${node.start})`;
    let handler = '';
    if (allocates(node)) head += this.#alarm(node.start);
    else if (isWorthUnrolling(node, cycles)) {
      if (this.unrolls) head += `;${unrolledTurns(node, this.text.original, TURNS)}`;
      else handler = asIfUnrolled(TURNS);
    }
    this.#wrap(node.body, `{${head};`, '}');
    const charge = this.#charge(path, node.start, `${TURNS}*${cycles}`);
    this.#wrap(node, `{let ${TURNS}=0;try{`, `}${handler}finally{${charge}}}`);
  }

  /** Counts a new array against the heap. A plain one holds references, and needs no `new`. */
  #countArray({
    type,
    callee,
    arguments: [length],
  }: AnyNode & { type: 'CallExpression' | 'NewExpression' }): void {
    if (length === undefined || length.type === 'SpreadElement') return;
    if (type === 'CallExpression' && (callee.type !== 'Identifier' || callee.name !== 'Array')) return;
    const name = calledName(callee);
    const bits = name === 'Array' ? '32' : TYPED_ARRAY.exec(name)?.[1];
    if (bits !== undefined) this.#wrap(length, `${HOOK_PREFIX}allocate(${Number(bits) / 8},(`, '))');
  }

  /** Has the result of a call that may block checked, where the script does not await it. */
  #watchResult(node: CallExpression, parent: AnyNode): void {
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

  #alarm(at: number): string {
    return this.watched ? `,${HOOK_PREFIX}alarm[0]&&${HOOK_PREFIX}checkMemory(${at})` : '';
  }

  #charge(path: readonly AnyNode[], at: number, cycles: number | string, isEntry = false): string {
    const charge = `(${HOOK_PREFIX}meter.fuel-=${cycles})<${-MAX_CYCLES}&&${HOOK_PREFIX}endless(${at})${this.#alarm(at)}`;
    const method = this.profiling ? this.#methodOf(path) : -1;
    return method < 0 ? charge : `${HOOK_PREFIX}count(${method},${cycles},${+isEntry}),${charge}`;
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

function parseScript(source: string): Program {
  try {
    return parse(source, { ecmaVersion: 2022, sourceType: 'script' });
  } catch (error) {
    const { pos = 0, message } = error as SyntaxError & { pos?: number };
    throw new ScriptFault(pos, message.replace(/ \(\d+:\d+\)$/, ''));
  }
}
