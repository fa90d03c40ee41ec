// What compiled Java calls and CLDC lacks. It is compiled with the midlet, and a class is packed only if it is called.
import type { MemberReference } from '#jvm/classfile/constant-pool';
import type { Profile } from '#kernel';
import type { JavaSource } from './dialect';

export const SUPPORT_PACKAGE = 'softkey/lowered/';

/** Each box with its primitive, and the range of values for which the language promises one object. */
const BOXES: readonly (readonly [box: string, primitive: string, least?: number])[] = [
  ['Byte', 'byte', -128],
  ['Short', 'short', -128],
  ['Character', 'char', 0],
  ['Integer', 'int', -128],
  ['Long', 'long', -128],
  ['Float', 'float'],
  ['Double', 'double'],
];

const FIXED_CLASSES = `
final class Booleans {
  private static final Boolean YES = new Boolean(true), NO = new Boolean(false);
  public static Boolean valueOf(boolean value) { return value ? YES : NO; }
}
final class Objects {
  public static Object requireNonNull(Object value) { value.getClass(); return value; }
}
final class Classes {
  public static Class forName(String name) {
    try { return Class.forName(name); } catch (ClassNotFoundException missing) { throw new Error(missing.toString()); }
  }
}`;

function boxingClass([box, primitive, least]: (typeof BOXES)[number]): string {
  const shared = `if (value >= ${least} && value < 128) {
      int at = (int) value - ${least};
      if (KEPT[at] == null) KEPT[at] = new ${box}(value);
      return KEPT[at];
    }`;
  return `final class ${box}s {
  ${least === undefined ? '' : `private static final ${box}[] KEPT = new ${box}[${128 - least}];`}
  public static ${box} valueOf(${primitive} value) { ${least === undefined ? '' : shared} return new ${box}(value); }
}`;
}

export function supportSource(target?: Profile): JavaSource {
  const boxes = BOXES.filter(([, , least]) => least !== undefined || target?.cldc !== '1.0');
  return {
    path: 'Support.java',
    text: ['package softkey.lowered;', FIXED_CLASSES, ...boxes.map(boxingClass)].join('\n'),
  };
}

/** What stands for a class literal. */
export const FOR_NAME: MemberReference = {
  owner: `${SUPPORT_PACKAGE}Classes`,
  name: 'forName',
  descriptor: '(Ljava/lang/String;)Ljava/lang/Class;',
};

/** A class's name or a descriptor, with StringBuffer for StringBuilder. */
export function loweredName(name: string): string {
  return name.replace(/(?<=(?:^|L)java\/lang\/)StringBuilder(?=;|$)/g, 'StringBuffer');
}

/** The method that stands for one which compilers call and CLDC lacks, or else the method itself. */
export function loweredMethod({ owner, name, descriptor }: MemberReference): MemberReference {
  const isBoxing =
    name === 'valueOf' &&
    descriptor[2] === ')' &&
    owner.startsWith('java/lang/') &&
    owner !== 'java/lang/String';
  const isNullCheck =
    owner === 'java/util/Objects' &&
    name === 'requireNonNull' &&
    descriptor.startsWith('(Ljava/lang/Object;)');
  const support = isBoxing ? `${owner.slice('java/lang/'.length)}s` : isNullCheck ? 'Objects' : undefined;
  return {
    owner: support === undefined ? loweredName(owner) : SUPPORT_PACKAGE + support,
    name,
    descriptor: loweredName(descriptor),
  };
}
