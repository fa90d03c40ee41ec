import type { Constant } from '../classfile/constant-pool';
import { JavaClass } from '../link/java-class';
import { JavaField } from '../link/members';
import type { Call } from './effects';
import type { Charge, FrameState, Graph, Node, TracedPlace } from './graph';

export interface PrintOptions {
  /** Whether to show cycle charges, and the frames with which nodes leave the graph. */
  readonly details?: boolean;
}

/** A graph as text. Values and blocks are numbered in the order in which they appear. */
export function printGraph(graph: Graph, { details = false }: PrintOptions = {}): string {
  const { blocks } = graph;
  const numbers = new Map<Node, number>();
  for (const { phis, nodes } of blocks)
    for (const node of [...phis, ...nodes]) if (node.type !== 'V') numbers.set(node, numbers.size);
  const nameOf = ({ current }: Node): string =>
    numbers.has(current) ? `v${numbers.get(current)}` : floatingText(current);
  const stateText = (state: FrameState): string =>
    `${state.body.method.name}@${state.offset}(${state.slots.map((slot) => (slot ? nameOf(slot) : '_')).join(' ')})` +
    (state.caller ? ` in ${stateText(state.caller)}` : '');
  const lineOf = (node: Node, ...targets: string[]): string => {
    const state = details ? (node.state ?? node.onThrow) : null;
    const words = [
      node.op,
      dataText(node),
      node.args.map(nameOf).join(', '),
      ...targets,
      state ? `[${stateText(state)}]` : '',
    ];
    return `  ${node.type === 'V' ? '' : `${nameOf(node)}: ${node.type} = `}${words.filter(Boolean).join(' ')}`;
  };
  return blocks
    .flatMap((block, index) => [
      `b${index}:`,
      ...[...block.phis, ...block.nodes]
        .filter(({ op }) => details || op !== 'charge')
        .map((node) => lineOf(node)),
      lineOf(block.end, ...block.successors.map((next) => `b${blocks.indexOf(next)}`)),
    ])
    .join('\n');
}

function floatingText({ op, type, data }: Node): string {
  if (op === 'literal') return JSON.stringify((data as Extract<Constant, { text: string }>).text);
  if (data instanceof JavaClass) return op === 'constant' ? data.name : `${op}(${data.name})`;
  return typeof data === 'object' && data !== null
    ? `constant(${type})`
    : `${String(data)}${type === 'J' ? 'L' : ''}`;
}

function dataText({ op, data }: Node): string {
  if (data === null || op === 'phi') return '';
  if (data instanceof JavaClass) return data.name;
  if (data instanceof JavaField) return data.info.name;
  if (op === 'charge') return `${(data as Charge).cycles}`;
  if (op === 'trace') return (data as TracedPlace).isCaught ? 'caught' : 'passed';
  if (op !== 'call') return typeof data === 'string' ? data : JSON.stringify(data);
  const { target, link } = data as Call;
  return target === null ? `virtual ${link.method.qualifiedName}` : target.qualifiedName;
}
