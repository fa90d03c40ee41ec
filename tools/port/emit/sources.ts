// Writes the port's files under `src`: one for each class, the entry, and what those need.
import { dotted } from '#jvm/classfile/descriptors';
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { Analyses } from '../analysis/analyses';
import { type Expression, forEachExpression, forEachPart } from '../tree';
import { ClassWriter, type MemberUses } from './class';
import type { Comments } from './comments';
import { quoted } from './identifiers';
import { Names } from './names';
import { OwnConstants } from './own-constants';
import { SourceFile } from './source-file';

export interface Sources {
  /** By path under `src`. */
  readonly files: Map<string, string>;
  /** The name under which `main.ts` exports each midlet. */
  readonly exports: string[];
  /** The path of a class's file. */
  pathOf(type: JavaClass): string;
}

function usesIn({ program, initialisers, constructors }: Analyses): MemberUses {
  const uses = {
    shared: new Set<JavaField | JavaMethod>(),
    assigned: new Set<JavaField>(),
    named: new Set<JavaField>(),
  };
  const note =
    (user: JavaClass) =>
    (part: Expression): void => {
      const member = part.kind === 'field' ? part.field : part.kind === 'call' ? part.method : undefined;
      if (member !== undefined && member.owner !== user) uses.shared.add(member);
      if (part.kind === 'field') uses.named.add(part.field);
      if ((part.kind === 'assign' || part.kind === 'postfix') && part.operands[0].kind === 'field')
        uses.assigned.add(part.operands[0].field);
    };
  for (const { method, body } of program.routines.values()) forEachExpression(body, note(method.owner));
  for (const [field, value] of [...initialisers.values, ...constructors.values])
    forEachPart(value, note(field.owner));
  return uses;
}

/** The phone makes a midlet with `new`. Where its constructor became a method, a subclass calls that at the first start. */
function entryText(file: SourceFile, midlets: readonly JavaClass[], exports: readonly string[]): string {
  const { constructors, blocking, program } = file.analyses;
  const texts = midlets.map((type, at) => {
    const name = file.className(type, true);
    const [constructor, start] = [type.methods.get('<init>.()V')!, type.findMethod('startApp.()V')!];
    if (constructors.isReal(constructor))
      return at === 0 ? `export default ${name};\n` : `export { ${name} };\n`;
    const call = (method: JavaMethod, receiver: string): string =>
      `${blocking.isAsync(method) ? 'await ' : ''}${receiver}.${file.names.ofMethod(method)}();`;
    const isAsync = [constructor, start].some(
      (method) => program.routines.has(method) && blocking.isAsync(method),
    );
    return `export ${at === 0 ? 'default class' : `class ${exports[at]}`} extends ${name} {
      #isConstructed = false;

      ${isAsync ? 'async startApp(): Promise<void>' : 'startApp(): void'} {
        if (!this.#isConstructed) {
          this.#isConstructed = true;
          ${call(constructor, 'this')}
        }
        ${call(start, 'super')}
      }
    }\n`;
  });
  return texts.join('\n');
}

function classNamesText(file: SourceFile): string {
  const { program, byName, initialisers, constructors } = file.analyses;
  const rows = program.classes.map((type) => {
    const [constructor, lazy] = [type.methods.get('<init>.()V'), initialisers.lazyClassOf(type)];
    const name = type.isInterface ? undefined : file.className(type, true);
    const parts = [
      name && `type: ${name}`,
      constructor &&
        byName.has(constructor) &&
        `create: () => ${constructors.isReal(constructor) ? `new ${name}()` : `${name}.${file.names.ofMethod(constructor)}()`}`,
      lazy &&
        byName.has(lazy.initialiser!) &&
        `initialise: () => ${file.className(lazy, true)}.${file.names.ofMethod(lazy.initialiser!)}()`,
    ];
    return `${quoted(dotted(type.name))}: { ${parts.filter(Boolean).join()} },\n`;
  });
  return `// The classes by their Java names, for \`forName\`, \`newInstance\` and \`getName\`.\n${file.midp('JavaClass')}.register({\n${rows.join('')}});\n`;
}

/** Whether a class would be defined before its parent, if each file imported the others directly. */
function loadsOutOfOrder(entries: readonly SourceFile[], files: ReadonlyMap<JavaClass, SourceFile>): boolean {
  const [started, defined] = [new Set<JavaClass>(), new Set<JavaClass>()];
  const fails = (file: SourceFile): boolean =>
    file.ownImports.some(([type, isValue]) => {
      if (!isValue || started.size === started.add(type).size) return false;
      const isEarly = fails(files.get(type)!) || (type.parent!.file !== null && !defined.has(type.parent!));
      defined.add(type);
      return isEarly;
    });
  return entries.some(fails);
}

export function writeSources(
  analyses: Analyses,
  midlets: readonly JavaClass[],
  commentsOf: (type: JavaClass) => Comments | undefined,
): Sources {
  const { program, constructors } = analyses;
  const names = new Names(analyses);
  const uses = usesIn(analyses);
  const constants = new OwnConstants(
    program,
    new Set([...uses.assigned, ...analyses.initialisers.values.keys()]),
  );
  const heads = new Map<SourceFile, string>();
  const files = new Map(
    program.classes.map((type) => {
      const [file, comments] = [
        new SourceFile(names.fileOf(type), analyses, names, constants),
        commentsOf(type),
      ];
      heads.set(file, comments?.head ?? '');
      file.text = new ClassWriter(file, type, uses, comments).write();
      return [type, file];
    }),
  );
  const exports = midlets.map((type, at) =>
    at === 0
      ? 'default'
      : `${names.ofClass(type)}${constructors.isReal(type.methods.get('<init>.()V')!) ? '' : 'Entry'}`,
  );
  const [main, registry] = ['main', 'class-names'].map(
    (path) => new SourceFile(path, analyses, names, constants),
  );
  const reflects = [...files.values()].some((file) => file.reflects);
  main.text = entryText(main, midlets, exports);
  if (reflects) registry.text = classNamesText(registry);
  const viaIndex = loadsOutOfOrder([main, registry], files);
  const written = [...files.values(), main, ...(reflects ? [registry] : [])].map((file): [string, string] => [
    `${file.path}.ts`,
    `${heads.get(file) ?? ''}${file.imports(viaIndex)}${file === main && reflects ? "import './class-names';\n" : ''}\n${file.text}`,
  ]);
  if (viaIndex) {
    const ordered = program.classes.toSorted((a, b) => a.ancestors.size - b.ancestors.size);
    const lines = ordered.map((type) => `export * from './${names.fileOf(type)}';\n`);
    written.push([
      'classes.ts',
      `// The classes import each other in circles, so this file loads them, each parent before its subclasses.\n${lines.join('')}`,
    ]);
  }
  return { files: new Map(written), exports, pathOf: (type) => `${names.fileOf(type)}.ts` };
}
