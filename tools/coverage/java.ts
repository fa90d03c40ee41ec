import { ClassFormatError } from '#api/java/lang/exceptions';
import {
  type ClassFile,
  type MemberInfo,
  readClassFile,
  readCode,
  readLines,
} from '#jvm/classfile/class-file';
import { classNameIn, parseSignature } from '#jvm/classfile/descriptors';
import { decode } from '#jvm/classfile/instructions';
import { choicesOf, javaPlace } from '#jvm/coverage';
import { type CoveredFile, CoveredFiles, rangeOf } from './covered-file';
import type { CoveredSuite } from './recording';

const SYNTHETIC = 0x1000;
const PRIMITIVES: Readonly<Record<string, string>> = {
  Z: 'boolean',
  B: 'byte',
  C: 'char',
  S: 'short',
  I: 'int',
  J: 'long',
  F: 'float',
  D: 'double',
  V: 'void',
};

function simpleName(descriptor: string): string {
  if (descriptor.startsWith('[')) return `${simpleName(descriptor.slice(1))}[]`;
  return PRIMITIVES[descriptor] ?? classNameIn(descriptor).replace(/.*\//, '');
}

/** Such as `void Board.press(int int)`. An obfuscator may give two methods the same name and parameters. */
function titleOf(file: ClassFile, { name, descriptor }: MemberInfo): string {
  const { parameters, result } = parseSignature(descriptor);
  return `${simpleName(result)} ${simpleName(`L${file.name};`)}.${name}(${parameters.map(simpleName).join(' ')})`;
}

function addMethod(
  covered: CoveredFile,
  file: ClassFile,
  method: MemberInfo,
  isReached: (offset: number, target?: number) => boolean,
): void {
  const code = readCode(method.body!, file.pool);
  const lines = readLines(code, file.pool);
  if (lines.size === 0 || (method.flags & SYNTHETIC && !method.name.startsWith('lambda$'))) return;
  let [line] = lines.values();
  covered.addFunction(titleOf(file, method), rangeOf(lines.get(0) ?? line), isReached(0));
  for (const at of decode(code.bytes)) {
    if (at === undefined) continue;
    if (lines.has(at.offset)) covered.addLine((line = lines.get(at.offset)!), isReached(at.offset));
    const range = rangeOf(line);
    const branches = choicesOf(at).map((target) => [range, isReached(at.offset, target)] as const);
    if (branches.length > 0) covered.addChoice(at.cases === null ? 'cond-expr' : 'switch', range, branches);
  }
}

/** A suite that was built from sources has their lines and branches, without its libraries. A JAR has its methods. */
export function javaCoverage(
  { name, files, sourcePaths }: CoveredSuite,
  reached: ReadonlySet<string>,
): CoveredFiles {
  const covered = new CoveredFiles();
  for (const [path, bytes] of files) {
    if (!path.endsWith('.class')) continue;
    try {
      const file = readClassFile(bytes);
      const source = sourcePaths?.get(file.name.replace(/[^/]*$/, '') + file.sourceFile);
      for (const method of file.methods.filter(({ body }) => body !== null)) {
        const isReached = (offset: number, target?: number): boolean =>
          reached.has(javaPlace(`${file.name}.${method.name}${method.descriptor}`, offset, target));
        if (source !== undefined) addMethod(covered.at(source), file, method, isReached);
        else if (sourcePaths === undefined)
          covered.listingAt(name, path).list(titleOf(file, method), isReached(0));
      }
    } catch (error) {
      // Some games keep data in files that are named like classes.
      if (!(error instanceof ClassFormatError)) throw error;
    }
  }
  return covered;
}
