// How the API looks from TypeScript. A port must type-check against the published declarations, so this reads them.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@babel/parser';
import type { Node, Statement } from '@babel/types';
import { OPTIONAL_APIS, codeOf } from '#api/registry';
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaMethod } from '#jvm/link/members';
import { packageRoot } from '#tools/node/paths';

export const MIDP_MODULE = 'softkey/midp';
/** Their Java names would hide JavaScript's globals. */
const RENAMED = new Set(['java/lang/Boolean', 'java/lang/Error', 'java/util/Date']);

/** One overload of a method or a constructor. Types are as they are written. */
export interface Overload {
  readonly parameters: readonly {
    readonly name: string;
    readonly type: string;
    readonly isOptional: boolean;
  }[];
  readonly result: string;
  readonly isProtected: boolean;
}

export interface DeclaredClass {
  readonly module: string;
  readonly name: string;
  /** Each with its default, if it has one. */
  typeParameters: string[];
  /** Whether there is a class, and not only a type or an object of constants. */
  isClass: boolean;
  /** False for an object of constants alone. */
  isType: boolean;
  /** A field has no overloads. */
  readonly members: Map<string, Overload[]>;
}

export class ApiDeclarations {
  readonly #files = new Map<string, { text: string; body: Statement[] }>();
  readonly #classes = new Map<JavaClass, DeclaredClass | undefined>();

  /** Undefined for a class that TypeScript midlets do not have, such as `String`. */
  classOf(type: JavaClass): DeclaredClass | undefined {
    if (!this.#classes.has(type)) this.#classes.set(type, this.#find(type));
    return this.#classes.get(type);
  }

  /** The overload that a call of a method meets, on a receiver of some class. */
  overloadOf({ name, owner, signature }: JavaMethod, receiver = owner): Overload | undefined {
    const count = signature.parameters.length;
    for (const ancestor of receiver.ancestors) {
      const overloads =
        ancestor.file === null
          ? this.classOf(ancestor)?.members.get(name === '<init>' ? 'constructor' : name)
          : undefined;
      const fitting =
        overloads?.filter(
          ({ parameters }) => parameters.length >= count && (parameters[count]?.isOptional ?? true),
        ) ?? [];
      const matches = ({ parameters }: Overload): number =>
        signature.parameters.filter((type, at) => parameters[at].type.includes(spelling(type))).length -
        parameters.filter(({ type }) => type.startsWith("'")).length;
      if (overloads?.length) return fitting.toSorted((a, b) => matches(b) - matches(a))[0] ?? overloads[0];
    }
    return undefined;
  }

  #find(type: JavaClass): DeclaredClass | undefined {
    const simpleName = type.name.slice(type.packageName.length);
    const api = OPTIONAL_APIS.find(({ signatures }) => signatures.includes(`class ${type.name} `));
    const exported = Object.entries((api && codeOf(api)?.exports) ?? {})
      .filter(([, value]) => value === type.api?.implementation && value !== undefined)
      .map(([name]) => name);
    const name = RENAMED.has(type.name)
      ? `Java${simpleName}`
      : exported.length === 0 || exported.includes(simpleName)
        ? simpleName
        : exported[0];
    const module = api?.module ?? MIDP_MODULE;
    const entry = module === MIDP_MODULE ? 'midp' : `optional/${module.slice('softkey/'.length)}/index`;
    const declared: DeclaredClass = {
      module,
      name,
      typeParameters: [],
      isClass: false,
      isType: false,
      members: new Map(),
    };
    return this.#readInto(declared, join(packageRoot, 'dist/types/runtime/api', entry), name)
      ? declared
      : undefined;
  }

  /** Follows exports and imports to a name's declarations, and says whether there were any. */
  #readInto(declared: DeclaredClass, path: string, name: string): boolean {
    const { text, body } = this.#parsed(path);
    const follow = (source: string, inner: string, into = declared): boolean =>
      this.#readInto(
        into,
        source.startsWith('#')
          ? join(packageRoot, 'dist/types/runtime', source.slice(1))
          : join(dirname(path), source),
        inner,
      );
    let isFound = false;
    for (const each of body) {
      if (each.type === 'ExportAllDeclaration') isFound ||= follow(each.source.value, name);
      if (each.type !== 'ExportNamedDeclaration') continue;
      const specifier = each.specifiers.find(({ exported }) => nameOf(exported) === name);
      if (specifier?.type === 'ExportSpecifier' && each.source)
        isFound = follow(each.source.value, specifier.local.name) || isFound;
      const { declaration } = each;
      if (declaration?.type === 'VariableDeclaration')
        isFound ||= nameOf(declaration.declarations[0].id) === name;
      if (!declaration || !('id' in declaration) || nameOf(declaration.id) !== name) continue;
      isFound = declared.isType = true;
      readMembers(declared, declaration, text);
      // Its parent in TypeScript need not be its parent in Java.
      const parent: DeclaredClass = { ...declared, members: new Map() };
      const origin =
        declaration.type === 'ClassDeclaration' ? importOf(body, nameOf(declaration.superClass)) : undefined;
      if (origin) follow(...origin, parent);
      for (const [member, overloads] of parent.members)
        if (!declared.members.has(member)) declared.members.set(member, overloads);
    }
    return isFound;
  }

  #parsed(path: string): { text: string; body: Statement[] } {
    if (!this.#files.has(path)) {
      const text = readFileSync(`${path}.d.ts`, 'utf8');
      this.#files.set(path, {
        text,
        body: parse(text, {
          sourceType: 'module',
          plugins: [['typescript', { dts: true }]],
          errorRecovery: true,
          attachComment: false,
        }).program.body,
      });
    }
    return this.#files.get(path)!;
  }
}

function nameOf(node: Node | null | undefined): string | undefined {
  return node?.type === 'Identifier' ? node.name : undefined;
}

/** The module from which a name is imported, and its name there. */
function importOf(body: readonly Statement[], name: string | undefined): [string, string] | undefined {
  for (const each of body) {
    if (each.type !== 'ImportDeclaration' || each.source.value === '#kernel') continue;
    const specifier = each.specifiers.find(({ local }) => local.name === name);
    if (specifier?.type === 'ImportSpecifier') return [each.source.value, nameOf(specifier.imported)!];
  }
  return undefined;
}

/** A word that the TypeScript type of a parameter is likely to hold. */
function spelling(descriptor: string): string {
  if (descriptor.startsWith('[')) return descriptor.length === 2 ? 'Array' : '[]';
  return descriptor === 'Z'
    ? 'boolean'
    : descriptor.length === 1
      ? 'number'
      : descriptor.replace(/.*\/|;/g, '').replace('String', 'string');
}

function readMembers(declared: DeclaredClass, declaration: Node, text: string): void {
  if (declaration.type !== 'ClassDeclaration' && declaration.type !== 'TSInterfaceDeclaration') return;
  const written = (node: Node | null | undefined): string =>
    node ? text.slice(node.start!, node.end!).replace(/^: /, '') : '';
  declared.isClass ||= declaration.type === 'ClassDeclaration';
  if (declaration.typeParameters?.type === 'TSTypeParameterDeclaration')
    declared.typeParameters = declaration.typeParameters.params.map(written);
  for (const member of declaration.body.body) {
    const name = 'key' in member ? nameOf(member.key) : undefined;
    if (name === undefined) continue;
    const overloads = declared.members.get(name) ?? [];
    declared.members.set(name, overloads);
    if (member.type !== 'TSDeclareMethod' && member.type !== 'TSMethodSignature') continue;
    const [parameters, result] =
      member.type === 'TSDeclareMethod'
        ? [member.params, member.returnType]
        : [member.parameters, member.typeAnnotation];
    overloads.push({
      parameters: parameters.map((each) => {
        const [, dots, name = '', mark, type = ''] =
          /^(\.\.\.)?_?(\w+)(\??): ([^]*)/.exec(written(each)) ?? [];
        return { name, type, isOptional: Boolean(dots || mark) };
      }),
      result: written(result),
      isProtected: 'accessibility' in member && member.accessibility === 'protected',
    });
  }
}
