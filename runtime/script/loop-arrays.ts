// Finds the fields, such as `this.tiles` or `Level.tiles`, whose arrays a loop indexes and cannot replace.
// They are read once, before the loop.
import type { AnyNode, MemberExpression } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { calledName, isArithmetic } from './syntax';

/** What may run other code. */
const RUNS_CODE = /^(New|Yield|TaggedTemplate)Expression$|^ForOf|Function|^Class|Pattern$|^Spread/;

/** The names of the members that a script's classes and objects declare. */
export class Members {
  readonly fields = new Set<string>();
  readonly accessors = new Set<string>();

  visit(node: AnyNode): void {
    if (node.type === 'PropertyDefinition') this.fields.add(calledName(node.key));
    else if ('key' in node && 'kind' in node && (node.kind === 'get' || node.kind === 'set'))
      this.accessors.add(node.computed ? '' : calledName(node.key));
  }
}

function isWritten(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'AssignmentExpression' || parent.type === 'ForInStatement') return parent.left === node;
  return (
    parent.type === 'UpdateExpression' || (parent.type === 'UnaryExpression' && parent.operator === 'delete')
  );
}

/** Whether a store such as `a[b] = c` could replace a field. One in an array that a field holds is taken not to. */
function mayNameField({ object, property }: MemberExpression, counters: ReadonlySet<string>): boolean {
  if (object.type === 'MemberExpression' || property.type === 'UpdateExpression') return false;
  if (property.type === 'BinaryExpression')
    return property.operator === '+' && !counters.has(calledName(property.right));
  return !(property.type === 'Identifier' && counters.has(property.name));
}

/** The reads of such fields in a loop, or null if it may change any field. `isOwner` says which objects can be read before it. */
export function arrayFieldsIn(
  loop: AnyNode,
  members: Members,
  isOwner: (object: AnyNode) => boolean,
): MemberExpression[] | null {
  const reads: MemberExpression[] = [];
  const stores: MemberExpression[] = [];
  const counters = new Set<string>();
  let runsCode = members.accessors.has('');
  fullAncestor(loop, (_node, _state, path) => {
    const [node, parent] = [path.at(-1), path.at(-2)] as AnyNode[];
    runsCode ||= node.type === 'CallExpression' ? !isArithmetic(node) : RUNS_CODE.test(node.type);
    if (node.type === 'UpdateExpression' && node.argument.type === 'Identifier')
      counters.add(node.argument.name);
    if (node.type !== 'MemberExpression') return;
    runsCode ||= members.accessors.has(calledName(node));
    if (isWritten(node, parent)) stores.push(node);
    const isIndexed = parent.type === 'MemberExpression' && parent.computed && parent.object === node;
    if (
      isIndexed &&
      !node.computed &&
      !node.optional &&
      members.fields.has(calledName(node)) &&
      isOwner(node.object)
    )
      reads.push(node);
  });
  if (runsCode || stores.some((store) => store.computed && mayNameField(store, counters))) return null;
  const written = new Set(stores.map(calledName));
  return reads.filter((read) => !written.has(calledName(read)));
}
