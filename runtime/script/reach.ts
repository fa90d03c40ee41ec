import type { AnyNode, Program } from 'acorn';
import { full } from 'acorn-walk';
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
export function reachOf(program: Program): Pick<MeteredScript, 'names' | 'imports'> {
  const names = new Set<string>();
  const modules = new Map<string, string>();
  const imports: MeteredScript['imports'] = [];

  full(program, (node) => {
    switch (node.type) {
      case 'ImportExpression':
        throw new ScriptFault(node.start, 'a midlet cannot use import()');
      case 'Identifier':
        if (UNBOUND.has(node.name)) break;
        if (node.name === 'eval' || node.name.startsWith(HOOK_PREFIX)) {
          throw new ScriptFault(node.start, `a midlet cannot use ${node.name}`);
        }
        names.add(node.name);
        break;
      case 'VariableDeclarator': {
        const module = requiredModule(node.init);
        if (module !== undefined && node.id.type === 'Identifier') modules.set(node.id.name, module);
        break;
      }
      case 'CallExpression': {
        const module = requiredModule(node);
        if (module?.startsWith('softkey/')) imports.push({ module, name: null, at: node.start });
        break;
      }
      case 'MemberExpression': {
        const module = node.object.type === 'Identifier' ? modules.get(node.object.name) : undefined;
        if (module !== undefined && !node.computed)
          imports.push({ module, name: calledName(node), at: node.start });
        break;
      }
    }
  });
  return { names: [...names], imports };
}
