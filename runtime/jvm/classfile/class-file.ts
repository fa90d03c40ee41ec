import { ClassFormatError } from '#api/java/lang/exceptions';
import { ByteReader } from './byte-reader';
import { ConstantPool } from './constant-pool';
import { checkFieldDescriptor } from './descriptors';

export const PUBLIC = 0x1;
export const PRIVATE = 0x2;
export const PROTECTED = 0x4;
export const STATIC = 0x8;
export const FINAL = 0x10;
export const SYNCHRONIZED = 0x20;
export const INTERFACE = 0x200;
export const ABSTRACT = 0x400;

export interface MemberInfo {
  readonly flags: number;
  readonly name: string;
  readonly descriptor: string;
  /** A field's ConstantValue attribute, or a method's Code attribute. */
  readonly body: Uint8Array | null;
}

export interface ClassFile {
  readonly majorVersion: number;
  readonly pool: ConstantPool;
  readonly flags: number;
  readonly name: string;
  readonly parent: string;
  readonly interfaces: readonly string[];
  readonly fields: readonly MemberInfo[];
  readonly methods: readonly MemberInfo[];
  readonly sourceFile: string | null;
}

/** A row of the exception table. `type` is null for one that catches everything. */
export interface Handler {
  readonly start: number;
  readonly end: number;
  readonly target: number;
  readonly type: string | null;
}

export interface Code {
  readonly maxStack: number;
  readonly maxLocals: number;
  readonly bytes: Uint8Array;
  readonly handlers: readonly Handler[];
  /** Its table of attributes, which is read only on demand. */
  readonly attributes: Uint8Array;
}

/** A row of the LocalVariableTable. */
export interface LocalVariable {
  readonly start: number;
  readonly length: number;
  readonly name: string;
  readonly descriptor: string;
  readonly slot: number;
}

/** Choosing a handset reads a JAR's classes, and so does each launch. */
const parsed = new WeakMap<Uint8Array, ClassFile>();

/** Reads a class file of any version. Stack maps are not needed, so preverification makes no difference. */
export function readClassFile(bytes: Uint8Array): ClassFile {
  if (!parsed.has(bytes)) parsed.set(bytes, parse(bytes));
  return parsed.get(bytes)!;
}

function parse(bytes: Uint8Array): ClassFile {
  const file = new ByteReader(bytes);
  if (bytes.length < 4 || file.s4() !== (0xcafebabe | 0))
    throw new ClassFormatError('it is not a class file');
  file.skip(2);
  const majorVersion = file.u2();
  const pool = new ConstantPool(file);
  const member = (attribute: string): MemberInfo => ({
    flags: file.u2(),
    name: pool.text(file.u2()),
    descriptor: pool.text(file.u2()),
    body: readAttributes(file, pool, attribute)[0] ?? null,
  });
  const flags = file.u2();
  const name = pool.className(file.u2());
  const parent = pool.className(file.u2());
  const interfaces = file.list(() => pool.className(file.u2()));
  const fields = file.list(() => member('ConstantValue'));
  const methods = file.list(() => member('Code'));
  for (const field of fields) checkFieldDescriptor(field.descriptor);
  const source = readAttributes(file, pool, 'SourceFile')[0];
  const sourceFile = source === undefined ? null : pool.text(new ByteReader(source).u2());
  return { majorVersion, pool, flags, name, parent, interfaces, fields, methods, sourceFile };
}

export function readCode(body: Uint8Array, pool: ConstantPool): Code {
  const code = new ByteReader(body);
  const maxStack = code.u2();
  const maxLocals = code.u2();
  const bytes = code.slice(code.s4());
  if (bytes.length > 0xffff) throw new ClassFormatError('its code is longer than 65535 bytes');
  const handlers = code.list(() => {
    const start = code.u2();
    const end = code.u2();
    const target = code.u2();
    const type = code.u2();
    return { start, end, target, type: type === 0 ? null : pool.className(type) };
  });
  return { maxStack, maxLocals, bytes, handlers, attributes: body.subarray(code.at) };
}

/** Source lines, by the offset at which each begins. */
export function readLines(code: Code, pool: ConstantPool): Map<number, number> {
  return new Map(readRows(code, pool, 'LineNumberTable', (row) => [row.u2(), row.u2()]));
}

export function readLocalVariables(code: Code, pool: ConstantPool): LocalVariable[] {
  return readRows(code, pool, 'LocalVariableTable', (row) => ({
    start: row.u2(),
    length: row.u2(),
    name: pool.text(row.u2()),
    descriptor: pool.text(row.u2()),
    slot: row.u2(),
  }));
}

/** Whether the code has the attribute that CLDC's preverifier adds. */
export function hasStackMap({ attributes }: Code, pool: ConstantPool): boolean {
  return readAttributes(new ByteReader(attributes), pool, 'StackMap').length > 0;
}

function readRows<T>(code: Code, pool: ConstantPool, name: string, row: (table: ByteReader) => T): T[] {
  return readAttributes(new ByteReader(code.attributes), pool, name).flatMap((attribute) => {
    const table = new ByteReader(attribute);
    return table.list(() => row(table));
  });
}

/** Reads a table of attributes, and gives the bodies of those with this name. */
function readAttributes(file: ByteReader, pool: ConstantPool, name: string): Uint8Array[] {
  const bodies: Uint8Array[] = [];
  for (let count = file.u2(); count > 0; count--) {
    if (pool.text(file.u2()) === name) bodies.push(file.slice(file.s4()));
    else file.skip(file.s4());
  }
  return bodies;
}
