import type { AnyNode } from 'acorn';
import { HOOK_PREFIX, type MeteredScript, ScriptFault } from './metered-script';
import { calledName } from './syntax';

/** Names that a declaration cannot bind, and that reach nothing outside the script. */
const UNBOUND = new Set(['arguments', 'undefined']);

function requiredModule(node: AnyNode | null | undefined): string | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'require')
    return undefined;
  const [first] = node.arguments;
  return first?.type === 'Literal' ? String(first.value) : undefined;
}

/** Finds every name and import by which a script could reach outside, and refuses the ways that cannot be bound. */
export class Reach {
  readonly names = new Set<string>();
  readonly imports: MeteredScript['imports'] = [];
  /** By the variable that holds it, the name of a module. */
  readonly #modules = new Map<string, string>();

  /** It is given each node after the node's children. */
  visit(node: AnyNode): void {
    switch (node.type) {
      case 'ImportExpression':
        throw new ScriptFault(node.start, 'a midlet cannot use import()');
      case 'Identifier':
        if (UNBOUND.has(node.name)) break;
        if (node.name === 'eval' || node.name.startsWith(HOOK_PREFIX)) {
          throw new ScriptFault(node.start, `a midlet cannot use ${node.name}`);
        }
        this.names.add(node.name);
        break;
      case 'VariableDeclarator': {
        const module = requiredModule(node.init);
        if (module !== undefined && node.id.type === 'Identifier') this.#modules.set(node.id.name, module);
        break;
      }
      case 'CallExpression': {
        const module = requiredModule(node);
        if (module?.startsWith('softkey/')) this.imports.push({ module, name: null, at: node.start });
        break;
      }
      case 'MemberExpression': {
        const module = node.object.type === 'Identifier' ? this.#modules.get(node.object.name) : undefined;
        if (module !== undefined && !node.computed)
          this.imports.push({ module, name: calledName(node), at: node.start });
        break;
      }
    }
  }

  /** Whether a node stands for this export of a module. */
  isImport(node: AnyNode, module: string, name: string): boolean {
    if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier') return false;
    return calledName(node) === name && this.#modules.get(node.object.name) === module;
  }
}
