// Lets a class make a blank instance, and lends its private fields to the serialiser.
import type { Class, ClassMethod, ClassPrivateProperty, ClassProperty, Node } from '@babel/types';
import type { Edits } from './edits';

type Field = ClassProperty | ClassPrivateProperty;

/** A field with this tag is a cache. A checkpoint leaves it out, and its initialiser runs again. */
function isTransient({ leadingComments }: Field): boolean {
  return leadingComments?.at(-1)?.value.includes('@transient') ?? false;
}

/** Whether an expression does no harm in a blank object's constructor. It keeps a numeric field numeric. */
function isHarmless(node: Node): boolean {
  if (node.type === 'UnaryExpression' || node.type === 'SpreadElement') return isHarmless(node.argument);
  return node.type === 'Identifier' || /^(Numeric|String|Boolean|Null|BigInt)Literal$/.test(node.type);
}

function skipWhenRestoring(edits: Edits, owner: Node, node: Node): void {
  if (isHarmless(node)) return;
  if (node.type === 'SpreadElement') edits.insert(owner, node.argument.start!, '$mode.isRestoring ? [] : ');
  else edits.insert(owner, node.start!, '$mode.isRestoring ? undefined : ');
}

/** A blank object's constructor is given no arguments. */
function guardParameter(edits: Edits, owner: Node, node: Node): void {
  if (node.type === 'TSParameterProperty') return guardParameter(edits, owner, node.parameter);
  if (node.type === 'AssignmentPattern' && node.left.type === 'Identifier')
    return skipWhenRestoring(edits, owner, node.right);
  if (node.type !== 'ObjectPattern' && node.type !== 'ArrayPattern') return;
  edits.close(owner, node.end!, ' = $mode.isRestoring ? [] : undefined');
  for (const each of node.type === 'ObjectPattern' ? node.properties : node.elements)
    if (each !== null) guardParameter(edits, owner, each.type === 'ObjectProperty' ? each.value : each);
}

function guardConstructor(edits: Edits, type: Class, method: ClassMethod): void {
  const { params, body } = method;
  for (const parameter of params) guardParameter(edits, method, parameter);
  const first = body.body.at(0);
  const call = first?.type === 'ExpressionStatement' ? first.expression : null;
  if (call?.type === 'CallExpression' && call.callee.type === 'Super') {
    for (const argument of call.arguments) skipWhenRestoring(edits, method, argument);
    if (body.body.length > 1) edits.close(method, first!.end!, ' if ($mode.isRestoring) return;');
  } else if (first !== undefined) {
    edits.insert(
      method,
      body.start! + 1,
      ` if ($mode.isRestoring) { ${type.superClass ? 'super(); ' : ''}return; }`,
    );
  }
}

/** `factories` gives those of the closures in its body. */
export function instrumentClass(edits: Edits, type: Class, factories: () => string[]): void {
  const [privates, omitted]: string[][] = [[], []];
  for (const member of type.body.body) {
    if (member.type === 'ClassMethod' && member.kind === 'constructor') guardConstructor(edits, type, member);
    if ((member.type !== 'ClassProperty' && member.type !== 'ClassPrivateProperty') || member.static)
      continue;
    const { key, value } = member;
    if (isTransient(member)) {
      if (key.type === 'Identifier') omitted.push(key.name);
      if (!value || isHarmless(value)) continue;
      edits.insert(member, value.start!, '$afresh(() => (');
      edits.close(member, value.end!, '))');
      continue;
    }
    if (value) skipWhenRestoring(edits, member, value);
    if (key.type === 'PrivateName') privates.push(`o.#${key.id.name}`);
  }
  edits.insert(type, type.end! - 1, () => {
    const closures = factories();
    // A factory is a method of an object with the class's own parent, so `super` means the same in it.
    const parts = [
      privates.length > 0 && `read: (o) => [${privates.join(', ')}]`,
      privates.length > 0 && `write: (o, v) => [${privates.join(', ')}] = v`,
      omitted.length > 0 && `omitted: ${JSON.stringify(omitted)}`,
      closures.length > 0 &&
        `closures: { ${type.superClass ? '__proto__: Object.getPrototypeOf(this.prototype), ' : ''}${closures.join(', ')} }`,
    ].filter(Boolean);
    return `static { $registerClass(this${parts.length > 0 ? `, () => ({ ${parts.join(', ')} })` : ''}); }`;
  });
}
