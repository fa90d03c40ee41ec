// Which code can be WebAssembly, and whether that is likely to repay copying its objects there and back.
import { type Call, isCheck, isPure, originOf } from '../../ir/effects';
import type { Charge, Graph, Node, Opcode } from '../../ir/graph';
import { MethodBody, bodyOf } from '../../ir/method-body';
import type { Type } from '../../ir/types';
import type { JavaClass } from '../../link/java-class';

/** What WebAssembly saves, in nanoseconds. With ints, fields and constant arrays JavaScript is as fast. */
const GAINS = { long: 0.5, longQuotient: 10, float: 1.5, element: 0.3, call: 2, array: 30 };
/** The least gain for which it is tried: for each cycle, and each time that the code is entered. */
const MIN_GAIN_PER_CYCLE = 0.005;
const MIN_GAIN = 400;
const MAX_GRAPHS = 12;
const MAX_BYTES = 10_000;

const ALWAYS_POSSIBLE = new Set<Opcode>([
  'parameter',
  'receiver',
  'refine',
  'getField',
  'putField',
  'getElement',
  'charge',
  'safepoint',
  'claim',
]);

/** A method or a loop, with every method that it calls. */
export interface Program {
  readonly root: Graph;
  /** By the body of each callee. The root is among them if it calls itself. */
  readonly callees: ReadonlyMap<MethodBody, Graph>;
  /** In nanoseconds. */
  readonly gainPerCycle: number;
}

/** What a graph does each time that it is entered, by estimate. */
interface Work {
  cycles: number;
  gain: number;
}

/**
 * The program that starts at a graph, if it only computes: it must call nothing of the API, take no lock and
 * make no array of objects. `entries` is how often the graph's frequencies apply each time that it is entered.
 */
export function programOf(
  root: Graph,
  entries: number,
  graphOf: (callee: MethodBody) => Graph | null,
): Program | null {
  const callees = new Map<MethodBody, Graph>();
  const works = new Map<Graph, Work>();
  const open = new Set<Graph>();
  let bytes = 0;
  let recurses = false;
  const visit = (graph: Graph): Work | null => {
    recurses ||= open.has(graph);
    if (works.has(graph)) return works.get(graph)!;
    const nodes = graph.blocks.flatMap((block) => block.nodes);
    bytes += graph.bytes;
    if (
      works.size === MAX_GRAPHS ||
      bytes > MAX_BYTES ||
      graph.body.method.makesObject ||
      !nodes.every(isPossible)
    )
      return null;
    const work = { cycles: 0, gain: 0 };
    works.set(graph, work);
    open.add(graph);
    for (const node of nodes) {
      const { frequency } = node.block!;
      if (node.op === 'charge') work.cycles += frequency * (node.data as Charge).cycles;
      work.gain += frequency * gainOf(node);
    }
    for (const call of nodes.filter((node) => node.op === 'call' && !isArrayCopy(node))) {
      const body = calleeOf(call)!;
      const callee = callees.get(body) ?? (body === root.body && root.entryState ? root : graphOf(body));
      const inner = callee && (callees.set(body, callee), visit(callee));
      if (inner === null) return null;
      work.cycles += call.block!.frequency * inner.cycles;
      work.gain += call.block!.frequency * inner.gain;
    }
    open.delete(graph);
    return work;
  };
  const work = visit(root);
  if (work === null) return null;
  const gainPerCycle = work.gain / work.cycles;
  const gains = gainPerCycle >= MIN_GAIN_PER_CYCLE && (recurses || work.gain * entries >= MIN_GAIN);
  return gains || entries === Infinity ? { root, callees, gainPerCycle } : null;
}

/** The body that a call runs, if that is one sound method of the JAR. */
export function calleeOf({ data }: Node): MethodBody | null {
  const { target } = data as Call;
  const body = target?.body ? bodyOf(target) : null;
  return body instanceof MethodBody ? body : null;
}

/** The letter by which instructions know the elements of an array of numbers, or null for any other type. */
export function letterOf(type: Type): string | null {
  return type.length === 2 && type[0] === '[' ? type[1].replace('Z', 'B') : null;
}

/** Whether a node calls `System.arraycopy` for two arrays of the same numbers. */
export function isArrayCopy({ op, args, data }: Node): boolean {
  if (op !== 'call' || (data as Call).target?.qualifiedName !== 'java.lang.System.arraycopy') return false;
  return args[0].type === args[2].type && letterOf(args[0].type) !== null;
}

function gainOf(node: Node): number {
  const { op, type, args } = node;
  if (op === 'getElement' || op === 'putElement')
    return originOf(args[0]).op === 'constant' ? 0 : GAINS.element;
  if (op === 'newArray') return GAINS.array;
  if (!isPure(node)) return op === 'call' ? GAINS.call : 0;
  if (type === 'J') return op === 'div' || op === 'rem' ? GAINS.longQuotient : GAINS.long;
  return type === 'F' ? GAINS.float : 0;
}

function isPossible(node: Node): boolean {
  const { op, type, data } = node;
  switch (op) {
    case 'call':
      return calleeOf(node) !== null || isArrayCopy(node);
    case 'newArray':
      return letterOf(type) !== null;
    case 'new':
      return (data as JavaClass).isPlain && (data as JavaClass).file !== null;
    case 'putElement':
      return data !== 'L';
    case 'rem':
      return type === 'I' || type === 'J';
    case 'checkStore':
    case 'initialised':
      return false;
    default:
      return isPure(node) || isCheck(node) || ALWAYS_POSSIBLE.has(op);
  }
}
