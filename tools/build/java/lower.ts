// Turns the classes of today's compilers into those that a handset accepts, as the Wireless Toolkit's preverifier did.
import { ClassFormatError, VerifyError } from '#api/java/lang/exceptions';
import { ByteReader } from '#jvm/classfile/byte-reader';
import {
  type ClassFile,
  INTERFACE,
  type MemberInfo,
  PUBLIC,
  STATIC,
  readClassFile,
  readCode,
} from '#jvm/classfile/class-file';
import { classNameIn, descriptorOf, dotted, parseSignature } from '#jvm/classfile/descriptors';
import { decode } from '#jvm/classfile/instructions';
import { verifyMethod } from '#jvm/ir/verifier';
import { InputError } from '#kernel/input-error';
import { CodeTooLong } from './assembler';
import { ClassWriter, u2 } from './class-writer';
import type { Hierarchy } from './hierarchy';
import { lowerCode } from './lower-code';
import { SUPPORT_PACKAGE, loweredName } from './support';

/** The access flags that Java 1.2 had. */
const OLD_FLAGS = { class: 0x631, field: 0xdf, method: 0xd3f };
const JAVA_1_4 = 48;
const JAVA_8 = 52;

export interface Lowering {
  /** What messages call the project. */
  readonly title: string;
  readonly isRelease?: boolean;
}

class CannotLower extends Error {}

function lowerMethod(
  file: ClassFile,
  method: MemberInfo,
  writer: ClassWriter,
  hierarchy: Hierarchy,
  isRelease = false,
): Buffer[] {
  const { name, descriptor, flags, body } = method;
  if (body === null) return [];
  if (file.flags & INTERFACE && name !== '<clinit>')
    throw new CannotLower("a handset's interfaces have no default or static methods");
  const common = (a: string, b: string): string => {
    const others = hierarchy.ancestorsOf(classNameIn(b));
    return descriptorOf(hierarchy.ancestorsOf(classNameIn(a)).find((each) => others.includes(each))!);
  };
  const code = readCode(body, file.pool);
  const instructions = decode(code.bytes);
  const subject = {
    name,
    isStatic: (flags & STATIC) !== 0,
    signature: parseSignature(descriptor),
    owner: { name: file.name, file },
  };
  const blocks = verifyMethod(subject, code, instructions, common);
  return [
    writer.attribute('Code', lowerCode({ code, pool: file.pool, instructions, blocks }, writer, !isRelease)),
  ];
}

function lowerClass(
  bytes: Uint8Array,
  path: string,
  hierarchy: Hierarchy,
  { title, isRelease }: Lowering,
): Uint8Array {
  let place = path;
  try {
    const file = readClassFile(bytes);
    if (file.majorVersion <= JAVA_1_4 && Buffer.from(bytes).includes('\0\x08StackMap')) return bytes;
    if (file.majorVersion > JAVA_8)
      throw new CannotLower(
        `it was compiled for Java ${file.majorVersion - 44}. Compile it for Java 8 or earlier.`,
      );
    const writer = new ClassWriter();
    const fields = file.fields.map(({ flags, name, descriptor, body }) => {
      const value = body && u2(writer.constant(file.pool.constant(new ByteReader(body).u2())));
      return writer.member(
        flags & OLD_FLAGS.field,
        name,
        loweredName(descriptor),
        value ? [writer.attribute('ConstantValue', value)] : [],
      );
    });
    const declared = new Set<string>();
    const methods = file.methods.map((method) => {
      place = `${dotted(file.name)}.${method.name}`;
      const descriptor = loweredName(method.descriptor);
      if (declared.size === declared.add(method.name + descriptor).size)
        throw new CannotLower('its overloads for StringBuilder and StringBuffer would be one');
      return writer.member(
        method.flags & OLD_FLAGS.method,
        method.name,
        descriptor,
        lowerMethod(file, method, writer, hierarchy, isRelease),
      );
    });
    const attributes =
      file.sourceFile === null ? [] : [writer.attribute('SourceFile', u2(writer.text(file.sourceFile)))];
    const flags = (file.flags & OLD_FLAGS.class) | (path.startsWith(SUPPORT_PACKAGE) ? PUBLIC : 0);
    return new Uint8Array(writer.finish({ ...file, flags, fields, methods, attributes }));
  } catch (error) {
    if (error instanceof CodeTooLong)
      throw new InputError(`${title}: ${place} is too long for a handset. Split it.`);
    if (!(error instanceof CannotLower || error instanceof VerifyError || error instanceof ClassFormatError))
      throw error;
    throw new InputError(`${title}: ${place} cannot run on a handset: ${error.message}`);
  }
}

/** Lowers class files, by path. Of the support classes, only those that the others call come back. */
export function lowerClasses(
  classes: ReadonlyMap<string, Uint8Array>,
  hierarchy: Hierarchy,
  lowering: Lowering,
): Map<string, Uint8Array> {
  const lowered = [...classes].map(
    ([path, bytes]) => [path, lowerClass(bytes, path, hierarchy, lowering)] as const,
  );
  const own = lowered.filter(([path]) => !path.startsWith(SUPPORT_PACKAGE));
  const named = new Set(own.flatMap(([, bytes]) => readClassFile(bytes).pool.references().classes));
  return new Map(
    lowered.filter(
      ([path]) => !path.startsWith(SUPPORT_PACKAGE) || named.has(path.slice(0, -'.class'.length)),
    ),
  );
}
