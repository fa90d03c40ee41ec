import { type Call, exactClassOf, isAlias, originOf } from '../ir/effects';
import type { Block, Comparison, Graph, Node, Opcode } from '../ir/graph';
import type { JavaClass } from '../link/java-class';

const ON_INTS: Partial<Record<Opcode, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: Math.imul,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  min: Math.min,
  max: Math.max,
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
  ushr: (a, b) => a >>> b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};
const ON_ONE_INT: Partial<Record<Opcode, (a: number) => number>> = {
  neg: (a) => -a,
  abs: Math.abs,
  toByte: (a) => (a << 24) >> 24,
  toChar: (a) => a & 0xffff,
  toShort: (a) => (a << 16) >> 16,
};
const COMMUTATIVE = new Set<Opcode>(['add', 'mul', 'and', 'or', 'xor']);
/** The right operand that changes nothing. */
const IDENTITIES: Partial<Record<Opcode, number>> = {
  add: 0,
  sub: 0,
  mul: 1,
  div: 1,
  shl: 0,
  shr: 0,
  ushr: 0,
  and: -1,
  or: 0,
  xor: 0,
};

/** How many phis are looked through for a null. */
const MAX_PHIS = 16;
const NEVER_NULL = new Set<Opcode>([
  'checkNull',
  'refine',
  'receiver',
  'new',
  'newArray',
  'literal',
  'fault',
]);

const COMPARISONS: Readonly<Record<Comparison, (a: number, b: number) => boolean>> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  ge: (a, b) => a >= b,
  gt: (a, b) => a > b,
  le: (a, b) => a <= b,
  below: (a, b) => a >>> 0 < b >>> 0,
};
const OPPOSITES = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' } as const;

/** Computes what is known, drops the checks that must pass, and settles the branches that can go only one way. */
export function foldConstants(graph: Graph): number {
  let folded = 0;
  let settled = 0;
  for (const block of graph.blocks) {
    for (const node of block.nodes) {
      node.updateArgs();
      const simpler = simplify(graph, node);
      if (simpler === null) continue;
      node.replaceWith(simpler);
      folded++;
    }
    block.end.updateArgs();
    if (fuseComparison(block)) folded++;
    if (settle(graph, block)) settled++;
  }
  graph.tidy(settled > 0);
  return folded + settled;
}

function isConstant({ op }: Node): boolean {
  return op === 'constant';
}

function simplify(graph: Graph, node: Node): Node | null {
  const { op, type, args, data } = node;
  const [value] = args;
  if (type === 'I' && op in ON_INTS) return simplifyInts(graph, node);
  if (type === 'I' && op in ON_ONE_INT)
    return isConstant(value) ? graph.int(ON_ONE_INT[op]!(value.data as number)) : null;
  switch (op) {
    case 'convert':
      return isConstant(value) && value.type === 'I' && type !== 'F'
        ? graph.constant(type, type === 'J' ? BigInt(value.data as number) : value.data)
        : null;
    case 'test': {
      const holds = outcomeOf(node);
      return holds === null ? null : graph.int(Number(holds));
    }
    case 'checkNull':
      return isNotNull(value) ? value : null;
    case 'checkIndex':
      return mostOf(originOf(value)) < (constantLengthOf(args[1], data) ?? 0) ? value : null;
    case 'checkDivisor':
      return isConstant(value) && Number(value.data) !== 0 ? value : null;
    case 'guard':
      return outcomeOf(node) ? value : null;
    case 'checkCast':
      return isNull(value) || exactClassOf(value)?.isSubtypeOf(data as JavaClass) ? value : null;
    case 'checkStore':
      return isNull(value) || isStorable(value, args[1]) ? value : null;
    case 'instanceOf': {
      const exact = exactClassOf(value);
      return exact === null ? null : graph.int(Number(exact.isSubtypeOf(data as JavaClass)));
    }
    case 'length': {
      const array = originOf(value);
      if (array.op === 'newArray') return array.args[0].current;
      const length = constantLengthOf(array, data);
      return length === null ? null : graph.int(length);
    }
    default:
      return null;
  }
}

function constantLengthOf(value: Node, element: unknown): number | null {
  const { op, data } = originOf(value);
  return op === 'constant' && data !== null ? (data as unknown[]).length >> Number(element === 'J') : null;
}

/** The most that an int can be as an unsigned number, as far as its last operation shows. */
function mostOf({ op, args, data }: Node): number {
  if (op === 'constant') return (data as number) >>> 0;
  if ((op !== 'and' && op !== 'ushr') || !isConstant(args[1])) return Infinity;
  return op === 'and' ? (args[1].data as number) >>> 0 : -1 >>> (args[1].data as number);
}

function simplifyInts(graph: Graph, node: Node): Node | null {
  const { op, args } = node;
  if (isConstant(args[0]) && COMMUTATIVE.has(op)) args.reverse();
  const [a, b] = args;
  if (isConstant(a) && isConstant(b)) return graph.int(ON_INTS[op]!(a.data as number, b.data as number));
  if (a === graph.int(0) && (op === 'shl' || op === 'shr' || op === 'ushr')) return a;
  if (!isConstant(b)) return null;
  if (b.data === IDENTITIES[op]) return a;
  return b.data === 0 && (op === 'mul' || op === 'and') ? b : null;
}

function isNull(value: Node): boolean {
  return isConstant(value) && value.data === null;
}

/** What a branch has shown does not count, because a load must not be moved above that branch. */
function isNotNull(value: Node, phis?: Set<Node>): boolean {
  const { op, data, args } = value;
  if (NEVER_NULL.has(op)) return true;
  if (op === 'phi' && (phis?.size ?? 0) < MAX_PHIS)
    return phis?.has(value) || args.every((arg) => isNotNull(arg.current, (phis ??= new Set()).add(value)));
  if (op === 'call') return (data as Call).link.method.makesObject;
  return op === 'constant' ? data !== null : isAlias(value) && isNotNull(args[0].current, phis);
}

function isStorable(value: Node, array: Node): boolean {
  const [source, target] = [originOf(value), originOf(array)];
  if (source.op === 'getElement' && originOf(source.args[0]) === target) return true;
  const element = exactClassOf(array)?.element;
  return element ? element.parent === null || exactClassOf(value)?.isSubtypeOf(element) === true : false;
}

/** Whether a comparison holds, if that is known. */
function outcomeOf({ args: [a, b], data }: Node): boolean | null {
  if (isConstant(a) && isConstant(b))
    return COMPARISONS[data as Comparison](a.data as number, b.data as number);
  return isNull(b) && isNotNull(a) ? data === 'ne' : null;
}

/** Makes a branch on the result of `lcmp` or one of its kin compare the values themselves. */
function fuseComparison({ end, successors }: Block): boolean {
  if (end.op !== 'branch') return false;
  const [{ op, args }, zero] = end.args;
  if ((op !== 'compare' && op !== 'compareHigh') || !isConstant(zero) || zero.data !== 0) return false;
  const condition = end.data as keyof typeof OPPOSITES;
  const holdsForNaN = COMPARISONS[condition](op === 'compare' ? -1 : 1, 0);
  end.args = args.map(({ current }) => current);
  if (holdsForNaN && args[0].type !== 'J') {
    end.data = OPPOSITES[condition];
    successors.reverse();
  }
  return true;
}

function settle(graph: Graph, block: Block): boolean {
  const { end, successors } = block;
  let chosen: number;
  if (end.op === 'switch' && isConstant(end.args[0]))
    chosen = Math.max(
      0,
      (end.data as unknown[][]).findIndex((keys) => keys.includes(end.args[0].data)),
    );
  else if (end.op === 'branch' && outcomeOf(end) !== null) chosen = outcomeOf(end) ? 0 : 1;
  else return false;
  for (const next of successors) next.dropPredecessor(block);
  graph.jump(block, successors[chosen]);
  return true;
}
