import { posix } from 'node:path';
import { OBJECT, STRING } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import type { JavaClass } from '#jvm/link/java-class';
import type { Analyses } from '../analysis/analyses';
import { MIDP_MODULE } from '../api-declarations';
import { CLASS } from '../decompile/instructions';
import type { Expression, Variable } from '../tree';
import type { Names } from './names';
import type { OwnConstants } from './own-constants';

export const TYPED_ARRAYS: Readonly<Record<string, string>> = {
  '[B': 'Int8Array',
  '[S': 'Int16Array',
  '[C': 'Uint16Array',
  '[I': 'Int32Array',
  '[J': 'BigInt64Array',
  '[F': 'Float32Array',
  '[D': 'Float64Array',
};

/** TypeScript infers for its rows a narrower type than `Int32Array` and its kin, so other rows would not fit. */
export function isGridOfNumbers({ kind, type, operands }: Expression): boolean {
  return kind === 'newArray' && operands.length > 1 && type.slice(operands.length - 1) in TYPED_ARRAYS;
}
const PLAIN_TYPES: Readonly<Record<string, string>> = {
  V: 'void',
  Z: 'boolean',
  J: 'bigint',
  [STRING]: 'string',
  [OBJECT]: 'Object',
  [NULL]: 'Object',
  ...TYPED_ARRAYS,
};

/** One file of the port, which notes what it has to import. */
export class SourceFile {
  /** The classes of the JAR that it names, and whether each is named as a value. */
  readonly classes = new Map<JavaClass, boolean>();
  /** Whether it asks for a class by name, or for an object's. */
  reflects = false;
  text = '';
  readonly #modules = new Map<string, Map<string, boolean>>();

  /** `path` is under `src`, and has no extension. */
  constructor(
    readonly path: string,
    readonly analyses: Analyses,
    readonly names: Names,
    readonly constants: OwnConstants,
  ) {}

  /** A function or a class of `softkey/midp` that Java has under no name. */
  midp(name: string, isValue = true): string {
    this.#import(MIDP_MODULE, name, isValue);
    return name;
  }

  /** Undefined for a class of the API that TypeScript does not have. */
  className(type: JavaClass, isValue: boolean): string | undefined {
    const name = this.names.ofClass(type);
    if (type.file !== null) {
      this.classes.set(type, isValue || this.classes.get(type) === true);
      return name;
    }
    const declared = this.analyses.program.api.classOf(type);
    if (declared !== undefined)
      this.#import(declared.module, declared.name === name ? name : `${declared.name} as ${name}`, isValue);
    return declared && name;
  }

  /** The TypeScript for a Java type. Whether a stream is awaited depends on its `holder`. */
  type(type: string, holder?: Expression | Variable): string {
    if (type in PLAIN_TYPES) return PLAIN_TYPES[type];
    if (type.length === 1) return 'number';
    if (type === CLASS) return this.midp('JavaClass', false);
    if (type.startsWith('[')) return `${this.type(type.slice(1), holder)}[]`;
    const found = this.analyses.program.classOf(type);
    const isType =
      found !== undefined && (found.file !== null || this.analyses.program.api.classOf(found)?.isType);
    const name = isType ? this.className(found, false) : undefined;
    return name === undefined
      ? 'any'
      : name + this.typeArguments(found!, holder !== undefined && this.analyses.isAwaitedStream(holder));
  }

  typeArguments(type: JavaClass, isAwaited: boolean): string {
    const parameters = (type.file === null && this.analyses.program.api.classOf(type)?.typeParameters) || [];
    if (isAwaited && parameters[0]?.startsWith('When')) return "<'awaited'>";
    return parameters.every((each) => each.includes(' = '))
      ? ''
      : `<${parameters.map(() => 'unknown').join()}>`;
  }

  /** Its import declarations. With `viaIndex`, the JAR's classes come from the file that loads them in order. */
  imports(viaIndex: boolean): string {
    const modules = new Map([...this.#modules].sort(([a], [b]) => (a < b ? -1 : 1)));
    const relative = (path: string): string =>
      `./${posix.relative(posix.dirname(this.path), path)}`.replace(/^\.\/\.\./, '..');
    for (const [type, isValue] of this.ownImports) {
      const module = relative(viaIndex ? 'classes' : this.names.fileOf(type));
      modules.set(
        module,
        (modules.get(module) ?? new Map<string, boolean>()).set(this.names.ofClass(type), isValue),
      );
    }
    const lines = [...modules].map(([module, names]) => {
      const onlyTypes = ![...names.values()].includes(true);
      const list = [...names.keys()]
        .sort()
        .map((name) => (onlyTypes || names.get(name) ? name : `type ${name}`));
      return `import ${onlyTypes ? 'type ' : ''}{ ${list.join(', ')} } from '${module}';\n`;
    });
    return lines.join('');
  }

  /** The other files' classes that it names, in the order of its imports. */
  get ownImports(): [JavaClass, boolean][] {
    const fileOf = (type: JavaClass): string => this.names.fileOf(type);
    return [...this.classes]
      .filter(([type]) => fileOf(type) !== this.path)
      .sort(([a], [b]) => (fileOf(a) < fileOf(b) ? -1 : 1));
  }

  #import(module: string, name: string, isValue: boolean): void {
    const names = this.#modules.get(module) ?? new Map<string, boolean>();
    this.#modules.set(module, names.set(name, isValue || names.get(name) === true));
  }
}
