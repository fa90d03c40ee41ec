// Rewrites a TypeScript file of the runtime, so that its objects and closures can be copied into a checkpoint.
// docs/internals/checkpoints.md shows the result. Every line keeps its number.
import type { NodePath } from '@babel/traverse';
import type { Class, Identifier, Node, Program } from '@babel/types';
import { instrumentClass } from './classes';
import { type Closure, addProbe, escaping, factoryOf, isExempt, redirect } from './closures';
import { Edits } from './edits';
import { lowerGenerators } from './generators';
import { parseTypeScript, traverse } from './syntax';

const IMPORT =
  "import { Cell as $Cell, afresh as $afresh, mode as $mode, share as $share, registerClass as $registerClass, registerModule as $registerModule } from '#checkpoint/registry';";
/** What these give is a number, a string or a part of `Math`, which needs no name. */
const PRIMITIVE = /^((Numeric|String|Boolean|BigInt|Template)Literal|(Unary|Binary)Expression)$/;

/** The functions, classes and constants that a module declares. */
function bindingsOf(program: Program): string[] {
  return program.body.flatMap((statement) => {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (!node || ('declare' in node && node.declare)) return [];
    if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') return node.id?.name ?? [];
    if (node.type !== 'VariableDeclaration') return [];
    return node.declarations.flatMap(({ id, init }) => {
      if (id.type !== 'Identifier') return [];
      if (node.kind === 'const') return PRIMITIVE.test(init!.type) ? [] : id.name;
      // A class's static block gives such a variable its one value.
      const type =
        id.typeAnnotation?.type === 'TSTypeAnnotation' ? id.typeAnnotation.typeAnnotation.type : '';
      return type === 'TSFunctionType' && !init ? id.name : [];
    });
  });
}

function isVariable({ key, parent }: NodePath<Identifier>): boolean {
  if (key === 'key' || key === 'property') return 'computed' in parent && parent.computed === true;
  return key !== 'label' && parent.type !== 'PrivateName';
}

/** Whether a function or a field has a `this` of its own. */
function bindsThis(path: NodePath): boolean {
  return (
    (path.isFunction() && !path.isArrowFunctionExpression()) ||
    /^(Class(Private)?Property|StaticBlock)$/.test(path.type)
  );
}

/** `id` stands for the file in the names that a checkpoint uses. */
export function instrument(original: string, id: string): string {
  const source = lowerGenerators(original);
  const file = parseTypeScript(source);
  const edits = new Edits(source);
  const closures = new Map<Node, Closure>();
  const classes: NodePath<Class>[] = [];
  /** The closures round a node, from the innermost out to where `isEnd` holds. */
  const enclosing = (path: NodePath, isEnd: (each: NodePath) => boolean): Closure[] => {
    const outer = path.parentPath;
    if (outer === null || isEnd(outer)) return [];
    return [closures.get(outer.node) ?? [], enclosing(outer, isEnd)].flat();
  };
  const forbidCopies = (path: NodePath): void => {
    for (const closure of enclosing(path, bindsThis)) closure.isCopyable = false;
  };

  traverse(file, {
    'TSType|TSTypeAnnotation|TSInterfaceDeclaration|TSTypeAliasDeclaration|TSDeclareFunction|TSDeclareMethod':
      (path) => path.skip(),
    Class: (path) => void classes.push(path),
    Function(path) {
      if (!isExempt(path))
        closures.set(path.node, { path, captured: new Set(), usesThis: false, isCopyable: true });
    },
    Super(path) {
      const owner = path.findParent(bindsThis)!.node;
      if (path.key === 'callee' || !('static' in owner) || owner.static) forbidCopies(path);
      for (const closure of enclosing(path, bindsThis)) closure.usesThis = true;
    },
    MetaProperty: forbidCopies,
    ThisExpression(path) {
      for (const closure of enclosing(path, bindsThis)) closure.usesThis = true;
    },
    Identifier(path) {
      if (!isVariable(path)) return;
      if (path.node.name === 'arguments') return forbidCopies(path);
      const binding = path.scope.getBinding(path.node.name);
      if (binding === undefined || binding.scope.path.isProgram() || binding.identifier === path.node) return;
      const capturing = enclosing(path, (each) => each.node === binding.scope.block);
      // The copy of a function declaration is an expression with the same name, by which it knows itself.
      for (const closure of capturing) if (closure.path !== binding.path) closure.captured.add(binding);
      if (capturing.length > 0) redirect(edits, path, binding);
    },
    TemplateElement({ node }) {
      edits.replace(node, (cells) => cells && node.value.raw.replaceAll('\n', '\\n'));
    },
  });
  for (const comment of file.comments ?? []) edits.replace(comment, (cells) => cells && '');

  const isTopLevel = (path: NodePath): boolean =>
    path.isClassDeclaration() && path.parentPath.scope.path.isProgram();
  // A factory lies in the closure's class, where the private names are. A local class has no one place for it.
  const classOf = ({ path }: Closure): NodePath | null => path.findParent((each) => each.isClass());
  const copyable = escaping([...closures.values()]).filter(
    (each) => each.isCopyable && (classOf(each) === null || isTopLevel(classOf(each)!)),
  );
  const factoriesIn = (owner: NodePath | null): string[] =>
    copyable.flatMap((each, at) => (classOf(each) === owner ? factoryOf(edits, each, at) : []));
  copyable.forEach((closure, at) => addProbe(edits, closure, `${id}.${at}`));
  for (const path of classes)
    if (!('declare' in path.node && path.node.declare))
      instrumentClass(edits, path.node, () => factoriesIn(path));

  const bindings = bindingsOf(file.program);
  if (bindings.length + copyable.length + classes.length === 0) return source;
  const [constants, others] = [true, false].map((wanted) =>
    bindings.filter((name) => /^[A-Z]/.test(name) === wanted),
  );
  const factories = factoriesIn(null);
  const parts = [`'${id}'`, `[${constants.join(', ')}]`, `[${others.join(', ')}]`];
  if (factories.length > 0) parts.push(`() => ({ ${factories.join(', ')} })`);
  const body = edits.render({ start: 0, end: source.length }, null);
  return `${body}\n${IMPORT}\n$registerModule(${parts.join(', ')});\n`;
}
