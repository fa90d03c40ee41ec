import type { Block, Graph, Node, VirtualObjects } from '../ir/graph';
import { typeOf } from '../ir/types';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';

/**
 * Escape analysis and scalar replacement. An object that is used only for its fields is not made, and its
 * fields become values. The heap is still charged for it, and an exit makes it if the interpreter needs it.
 */
export function replaceScalars(graph: Graph): number {
  const objects = findUnescaped(graph);
  if (objects.size === 0) return 0;
  const atEnd = new Map<Block, VirtualObjects>();
  const atHeader = new Map<Block, VirtualObjects>();
  for (const block of graph.blocks) {
    let fields = fieldsAtStart(graph, block, atEnd);
    if (graph.flow.loopHeadedBy(block) !== null) atHeader.set(block, fields);
    for (const node of [...block.nodes, block.end]) {
      const object = objects.has(node)
        ? node
        : node.op === 'getField' || node.op === 'putField'
          ? node.args[0]
          : undefined;
      if (object !== undefined && objects.has(object)) fields = replace(graph, node, object, fields);
      else if (fields.size > 0 && (node.state !== null || node.onThrow !== null))
        node.objects = [...node.objects, fields];
    }
    atEnd.set(block, fields);
  }
  for (const [header, fields] of atHeader) {
    // That state would not know the fields of the objects in it.
    if (fields.size > 0) header.entryState = null;
    for (const latch of header.predecessors.slice(1)) {
      for (const [object, phis] of fields)
        phis.forEach((phi, index) => phi.args.push(atEnd.get(latch)!.get(object)![index]));
    }
  }
  for (const object of objects) object.op = 'virtual';
  graph.tidy();
  return objects.size;
}

function findUnescaped(graph: Graph): Set<Node> {
  const objects = new Set<Node>();
  for (const { nodes } of graph.blocks) {
    for (const node of nodes)
      if (node.op === 'new' && (node.data as JavaClass).isPlain && (node.data as JavaClass).file)
        objects.add(node);
  }
  for (const block of objects.size > 0 ? graph.blocks : []) {
    for (const { op, args, data } of [...block.phis, ...block.nodes, block.end]) {
      args.forEach((arg, index) => {
        if (!objects.has(arg)) return;
        const isHolder =
          index === 0 &&
          (op === 'getField' || op === 'putField') &&
          (arg.data as JavaClass).instanceFields.includes(data as JavaField);
        if (!isHolder) objects.delete(arg);
      });
    }
  }
  return objects;
}

/** Takes out an object's `new`, or an access to one of its fields. Gives the fields as they are after it. */
function replace(graph: Graph, node: Node, object: Node, fields: VirtualObjects): VirtualObjects {
  const { instanceFields } = object.data as JavaClass;
  const index = instanceFields.indexOf(node.data as JavaField);
  if (node.op === 'getField') {
    node.replaceWith(fields.get(object)![index]);
    return fields;
  }
  node.remove();
  const values =
    node === object
      ? instanceFields.map(({ info }) => graph.zero(typeOf(info.descriptor)))
      : fields.get(object)!.with(index, node.args[1].current);
  return new Map(fields).set(object, values);
}

/** At a loop's header each field gets a phi, to which the values from the loop's ends are added later. */
function fieldsAtStart(
  graph: Graph,
  block: Block,
  atEnd: ReadonlyMap<Block, VirtualObjects>,
): VirtualObjects {
  const isHeader = graph.flow.loopHeadedBy(block) !== null;
  const incoming = block.predecessors.slice(0, isHeader ? 1 : undefined).map((each) => atEnd.get(each)!);
  if (incoming.length === 1 && !isHeader) return incoming[0];
  const merged = new Map<Node, Node[]>();
  for (const object of incoming[0]?.keys() ?? []) {
    if (!incoming.every((fields) => fields.has(object))) continue;
    const values = (object.data as JavaClass).instanceFields.map(({ info }, index) => {
      const args = incoming.map((fields) => fields.get(object)![index]);
      return !isHeader && args.every((arg) => arg === args[0])
        ? args[0]
        : block.add(graph.node('phi', typeOf(info.descriptor), args));
    });
    merged.set(object, values);
  }
  return merged;
}
