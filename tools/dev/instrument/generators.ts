// Turns generators into `Routine`s, which can be copied. A generator that this cannot handle is left as it is,
// and no checkpoint can be taken while it is suspended.
import type { Binding, NodePath } from '@babel/traverse';
import { type Node, type Statement, type YieldExpression, getBindingIdentifiers } from '@babel/types';
import type { ClosurePath } from './closures';
import { Edits, type Span } from './edits';
import { parseTypeScript, traverse } from './syntax';

/** These evaluate nothing before the child that yields. */
const TRANSPARENT =
  /^(ParenthesizedExpression|TS(As|NonNull|Satisfies)Expression|UnaryExpression|(Expression|Return|Throw|Labeled)Statement|VariableDeclarator)$/;
/** The value of a left operand with which each operator goes on to its right one. */
const GOES_ON = { '&&': 'true', '||': 'false', '??': 'null' };

class Unsupported extends Error {}

/** Whether an expression can be evaluated a second time, on resuming, with the same result. */
function isStable(node: Node): boolean {
  if (node.type === 'MemberExpression')
    return !node.computed && /^(Identifier|ThisExpression)$/.test(node.object.type);
  return /^(Identifier|ThisExpression|(Numeric|String|Boolean|Null)Literal)$/.test(node.type);
}

/** A variable is made anew on resuming, so a closure from before must not depend on a later change to it. */
function checkSaveable({ constantViolations, referencePaths, path }: Binding, generator: ClosurePath): void {
  const inClosures = [...referencePaths, ...constantViolations].filter(
    (use) => use.getFunctionParent() !== generator,
  );
  if (
    inClosures.some(
      ({ node }) => constantViolations.some((write) => write !== path) || node.start! < path.node.start!,
    )
  )
    throw new Unsupported();
}

class Lowering {
  /** They are made only if the whole generator can be lowered. */
  readonly changes: ((edits: Edits) => void)[] = [];
  readonly #yields: NodePath<YieldExpression>[] = [];
  readonly #done = new Set<Node>();
  readonly #passed = new Set<Statement>();
  #loops = 0;

  constructor(
    private readonly generator: ClosurePath,
    source: string,
  ) {
    const { node } = generator;
    generator.traverse({
      Function: (inner) => inner.skip(),
      YieldExpression: (path) => void this.#yields.push(path),
    });
    const star = source.indexOf('*', node.start!);
    this.#splice(node, star, star + 1, ' ');
    this.#splice(node, node.body.start! + 1, node.body.start! + 1, ' return new $Routine(($r) => {');
    this.#close(node, node.body.end! - 1, '}); ');
    this.#yields.forEach((path, index) => {
      this.#lowerYield(path, index + 1);
      for (let child: NodePath = path; child.parentPath !== generator; child = child.parentPath!)
        this.#leadTo(child);
    });
  }

  /** The number of the last `yield` in a node, or 0. */
  #lastIn(node: Node): number {
    return (
      this.#yields.findLastIndex((each) => each.node.start! >= node.start! && each.node.end! <= node.end!) + 1
    );
  }

  #wrap(owner: Node, node: Node, before: string, after: string): void {
    this.#splice(owner, node.start!, node.start!, before);
    this.#close(owner, node.end!, after);
  }

  #splice(owner: Span, start: number, end: number, text: string): void {
    this.changes.push((edits) => edits.splice(owner, start, end, text));
  }

  #close(owner: Span, at: number, text: string): void {
    this.changes.push((edits) => edits.close(owner, at, text));
  }

  /** Gives `value` in place of an expression, if the body is on its way to a later `yield`. */
  #skip(owner: Node, node: Node, value: string): void {
    if (!this.#done.has(owner))
      this.#wrap(owner, node, `($r.at > ${this.#lastIn(node)} ? ${value} : (`, '))');
    this.#done.add(owner);
  }

  #lowerYield(path: NodePath<YieldExpression>, at: number): void {
    const { node } = path;
    const names: string[] = [];
    for (let { scope } = path; scope !== this.generator.scope.parent; scope = scope.parent) {
      for (const [name, binding] of Object.entries(scope.bindings)) {
        if (binding.kind === 'param' || binding.kind === 'local') continue;
        if (binding.kind === 'hoisted' || path.scope.getBinding(name) !== binding) throw new Unsupported();
        checkSaveable(binding, this.generator);
        if (binding.path.node.end! <= node.start!) names.push(name);
      }
    }
    if (!node.argument) throw new Unsupported();
    const suspend = `$r.suspend(${at}, { ${names.join(', ')} }`;
    const [before, after] = node.delegate
      ? ['$r.delegate(', `) ? $r.value : ${suspend}))`]
      : [`${suspend}, `, '))'];
    this.#splice(node, node.start!, node.argument.start!, `($r.at === ${at} ? $r.resume() : ${before}`);
    this.#close(node, node.end!, after);
  }

  /** Makes a node's parent go straight to it on resuming. */
  #leadTo({ node: child, parent: node, key }: NodePath): void {
    const need = (holds: boolean): void => {
      if (!holds) throw new Unsupported();
    };
    switch (node.type) {
      case 'BlockStatement':
        for (const statement of node.body.slice(0, key as number)) this.#passOver(node, statement);
        return;
      case 'IfStatement':
      case 'ConditionalExpression':
        if (key !== 'test') this.#skip(node, node.test, `$r.at <= ${this.#lastIn(node.consequent)}`);
        return;
      case 'LogicalExpression':
        if (key === 'right') this.#skip(node, node.left, GOES_ON[node.operator]);
        return;
      case 'WhileStatement':
        if (key === 'body') this.#skip(node, node.test, 'true');
        return;
      case 'DoWhileStatement':
        return need(key === 'body');
      case 'ForStatement':
        need(key === 'body' || key === 'test');
        need(!node.init || node.init.type === 'VariableDeclaration');
        for (const each of node.init?.type === 'VariableDeclaration' ? node.init.declarations : []) {
          if (each.id.type !== 'Identifier' || !each.init) throw new Unsupported();
          this.#skip(each, each.init, `$r.locals.${each.id.name}`);
        }
        if (key === 'body' && node.test) this.#skip(node, node.test, 'true');
        return;
      case 'ForOfStatement':
        need(key === 'body' && this.#lastIn(node.right) === 0);
        if (!this.#done.has(node))
          this.#wrap(node, node.right, `$r.iterate(${this.#loops++}, $r.at ? null : `, ')');
        return void this.#done.add(node);
      case 'TryStatement': {
        const { handler, finalizer } = node;
        need(key === 'block');
        if (this.#done.has(node)) return;
        if (handler) this.#wrap(node, handler.body, '{ if ($r.at) $r.suspend($r.at, $r.locals); ', ' }');
        if (finalizer) this.#wrap(node, finalizer, '{ if (!$r.at) ', ' }');
        return void this.#done.add(node);
      }
      case 'VariableDeclaration':
        return need(node.declarations.length === 1);
      case 'AssignmentExpression':
        return need(
          key === 'right' && (node.operator === '=' ? isStable(node.left) : node.left.type === 'Identifier'),
        );
      case 'BinaryExpression':
        return need(key === 'left' || (isStable(node.left) && node.left.type !== 'MemberExpression'));
      case 'MemberExpression':
        return need(key === 'object');
      case 'CallExpression':
      case 'NewExpression':
        return need(
          [node.callee, ...node.arguments].every((each) => each.start! >= child.start! || isStable(each)),
        );
      default:
        return need(TRANSPARENT.test(node.type));
    }
  }

  /** Skips a statement on the way to a later `yield`. What it declares gets its saved value. */
  #passOver(block: Node, statement: Statement): void {
    if (this.#passed.has(statement)) return;
    this.#passed.add(statement);
    const test = `$r.at > ${this.#lastIn(statement)}`;
    if (statement.type !== 'VariableDeclaration')
      return this.#wrap(block, statement, `if (${test}); else { `, ' }');
    if (statement.declarations.length > 1) throw new Unsupported();
    const [{ id, init }] = statement.declarations;
    const names = Object.keys(getBindingIdentifiers(id)).join(', ');
    const start = `let ${names}; if (${test}) ({ ${names} } = $r.locals); else (`;
    const annotation = 'typeAnnotation' in id ? id.typeAnnotation : null;
    this.#splice(block, statement.start!, id.start!, start);
    if (annotation) this.#splice(block, annotation.start!, annotation.end!, '');
    this.#close(block, (init ?? id).end!, ')');
  }
}

/** `onNative` is told the line of each generator that stays one. */
export function lowerGenerators(source: string, onNative: (line: number) => void = () => {}): string {
  if (!/\byield\b/.test(source) && !source.includes('Coroutine<')) return source;
  const edits = new Edits(source);
  let lowered = 0;
  traverse(parseTypeScript(source), {
    Function(path) {
      if (!path.node.generator) return;
      try {
        for (const change of new Lowering(path, source).changes) change(edits);
        lowered++;
      } catch (error) {
        if (!(error instanceof Unsupported)) throw error;
        onNative(path.node.loc!.start.line);
      }
    },
  });
  if (lowered === 0) return source;
  return `${edits.render({ start: 0, end: source.length }, null)}\nimport { Routine as $Routine } from '#checkpoint/routine';\n`;
}
