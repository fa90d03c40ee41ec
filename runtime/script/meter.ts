import { type AnyNode, type Program, parse } from 'acorn';
import { isAlwaysAwaited } from '#api/member-facts';
import { mayBlock } from './blocking-calls';
import { childrenOf, cyclesOf, isFunction, isLoop } from './cost';
import { HOOK_PREFIX, MAX_CYCLES, type MeteredScript, PROLOGUE, ScriptFault } from './metered-script';
import { reachOf } from './reach';
import { withSteadyVariables } from './steady-variables';
import { calledName, inOptionalChain, nameOf } from './syntax';

const TURNS = `${HOOK_PREFIX}turns`;
const AWAITING = new Set(['YieldExpression', 'ReturnStatement', 'ArrowFunctionExpression']);
const TYPED_ARRAY = /^(?:Big)?(?:Int|Uint|Float)(8|16|32|64)(?:Clamped)?Array$/;

/** Adds the CPU's charges to a midlet's script. With `watched`, each also looks at the host's memory alarm. */
export function meterScript(script: string, profiling: boolean, watched = false): MeteredScript {
  const source = PROLOGUE + script;
  const insertions: [at: number, text: string][] = [];
  const methods: MeteredScript['methods'] = [];
  let className = '';
  let method = -1;

  const insert = (at: number, text: string): unknown => insertions.push([at, text]);

  const alarmAt = (at: number): string =>
    watched ? `,${HOOK_PREFIX}alarm[0]&&${HOOK_PREFIX}checkMemory(${at})` : '';

  function chargeFor(node: AnyNode, entry: boolean, at = node.start, cycles = `${cyclesOf(node)}`): string {
    const charge = `(${HOOK_PREFIX}meter.fuel-=${cycles})<${-MAX_CYCLES}&&${HOOK_PREFIX}endless(${at})${alarmAt(at)}`;
    return profiling && method >= 0 ? `${HOOK_PREFIX}count(${method},${cycles},${+entry}),${charge}` : charge;
  }

  /** Returns the text that must follow the node's body. */
  function open(node: AnyNode, parent: AnyNode): string {
    if (isFunction(node)) {
      if (node.async) throw new ScriptFault(node.start, 'a native async function cannot run on the phone');
      const name = nameOf(node, parent, className);
      if (name !== null) method = methods.push({ name, at: node.start, end: node.end }) - 1;
      const charge = chargeFor(node, name !== null);
      if (node.body.type === 'BlockStatement') {
        insert(node.body.start + 1, `${charge};`);
        return '';
      }
      insert(node.body.start, `(${charge},`);
      return ')';
    }
    if (node.type === 'CatchClause') insert(node.body.start + 1, `${chargeFor(node, false, parent.start)};`);
    if (isLoop(node)) {
      const count = `++${TURNS}>${Math.ceil(MAX_CYCLES / cyclesOf(node))}&&${HOOK_PREFIX}endless(${node.start})`;
      insert(
        node.body.start,
        `{${paysAtEnd(node, parent) ? count + (allocates(node) ? alarmAt(node.start) : '') : chargeFor(node, false)};`,
      );
      return '}';
    }
    if (node.type === 'CallExpression' && !AWAITING.has(parent.type) && mayBlock(calledName(node.callee))) {
      if (inOptionalChain(node)) return '';
      const dropped = parent.type === 'ExpressionStatement';
      const hook = isAlwaysAwaited(calledName(node.callee)) ? 'watchFrame' : 'watch';
      insert(node.start, ` ${HOOK_PREFIX}${hook}(${node.start},${dropped},`);
      return ')';
    }
    return '';
  }

  function visit(node: AnyNode, parent: AnyNode): void {
    const [outerClass, outerMethod] = [className, method];
    if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
      className = nameOf(node, parent, '') ?? '';
    const bits =
      makesArray(parent) && parent.arguments[0] === node && node.type !== 'SpreadElement'
        ? bitsEach(calledName(parent.callee))
        : undefined;
    if (bits !== undefined) insert(node.start, `${HOOK_PREFIX}allocate(${Number(bits) / 8},(`);
    if (isFunction(node) || isLoop(node)) {
      // In source order, so that insertions at one offset nest as their nodes do.
      const before = childrenOf(node).filter((child) => child !== node.body);
      const atEnd = paysAtEnd(node, parent);
      if (atEnd) insert(node.start, `{let ${TURNS}=0;try{`);
      for (const child of before) visit(child, node);
      const closing = open(node, parent);
      visit(node.body, node);
      insert(node.body.end, closing);
      if (atEnd)
        insert(node.end, `}finally{${chargeFor(node, false, node.start, `${TURNS}*${cyclesOf(node)}`)}}}`);
    } else {
      const closing = open(node, parent);
      for (const child of childrenOf(node)) visit(child, node);
      if (closing !== '') insert(node.end, closing);
    }
    if (bits !== undefined) insert(node.end, '))');
    [className, method] = [outerClass, outerMethod];
  }

  const program = parseScript(source);
  const reach = reachOf(program);
  visit(program, program);
  const steady = withSteadyVariables(source, program);
  insertions.sort((a, b) => a[0] - b[0]);
  let code = '';
  let copied = 0;
  for (const [at, text] of insertions) code += steady.slice(copied, (copied = at)) + text;
  return {
    code: code + steady.slice(copied),
    shifts: insertions.map(([at, text]) => [at, text.length]),
    ...reach,
    methods,
  };
}

/** `Array(n)` needs no `new`. */
function makesArray(node: AnyNode): node is AnyNode & { type: 'NewExpression' | 'CallExpression' } {
  if (node.type === 'CallExpression')
    return node.callee.type === 'Identifier' && node.callee.name === 'Array';
  return node.type === 'NewExpression';
}

/** Whether code that calls nothing makes objects or texts. Plain arithmetic need not watch the memory. */
function allocates(node: AnyNode): boolean {
  if (node.type === 'Literal') return typeof node.value === 'string';
  return (
    /^(Array|Object|Class)Expression$|Function|TemplateLiteral|RestElement/.test(node.type) ||
    childrenOf(node).some(allocates)
  );
}

/** The size of an element, if `name` is a kind of array. A plain one holds references. */
function bitsEach(name: string): string | undefined {
  return name === 'Array' ? '32' : TYPED_ARRAY.exec(name)?.[1];
}

/** A loop that calls nothing cannot see the clock, so it counts its turns in a register and pays once. */
function paysAtEnd(node: AnyNode, parent: AnyNode): boolean {
  const isPlain = (inner: AnyNode): boolean =>
    !isLoop(inner) &&
    !/^(Call|New|Yield|TaggedTemplate)Expression$/.test(inner.type) &&
    childrenOf(inner).every(isPlain);
  return isLoop(node) && parent.type !== 'LabeledStatement' && childrenOf(node).every(isPlain);
}

function parseScript(source: string): Program {
  try {
    return parse(source, { ecmaVersion: 2022, sourceType: 'script' });
  } catch (error) {
    const { pos = 0, message } = error as SyntaxError & { pos?: number };
    throw new ScriptFault(pos, message.replace(/ \(\d+:\d+\)$/, ''));
  }
}
