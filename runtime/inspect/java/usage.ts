import {
  type ClassFile,
  type Handler,
  type MemberInfo,
  PRIVATE,
  STATIC,
  readCode,
} from '#jvm/classfile/class-file';
import type { MemberReference } from '#jvm/classfile/constant-pool';
import { decode } from '#jvm/classfile/instructions';
import { Op } from '#jvm/classfile/opcodes';
import type { Suite } from '#suite/suite';
import type { Need, Usage } from '../code';
import type { CodeText } from '../code-text';
import { type ApiList, familyOf, listingsOf } from '../lists';
import { MAKERS } from '../makers';
import { simpleName } from '../requirements';
import { isOwn, ownClass, parsed, unlessBroken } from './own-classes';

/** What only code that expects a class to be missing catches. */
const LINK_ERROR = /^java\/lang\/(NoClassDefFoundError|LinkageError|Error|NoSuch(Method|Field)Error)$/;
/** Games catch `Throwable` round their whole loOp. Round no more bytes than this, it guards one call. */
const SHORT_TRY = 100;
const CLASS_OPERAND = [Op.NEW, Op.ANEWARRAY, Op.CHECKCAST, Op.INSTANCEOF, Op.MULTIANEWARRAY];

const elementOf = (name: string): string => name.replace(/^\[+(L|.$)|;$/g, '');
const packageOf = (name: string): string => name.slice(0, name.lastIndexOf('/') + 1);
const signatureOf = ({ name, descriptor }: Omit<MemberReference, 'owner'>): string => name + descriptor;
const hasFloat = (descriptor: string): boolean => /[FD]/.test(descriptor.replace(/L[^;]*;?/g, ''));

/** A class of the suite with its ancestors: those in the suite, and the names of the nearest outside it. */
interface Ancestry {
  readonly own: readonly ClassFile[];
  readonly outside: readonly string[];
}

/** Follows calls from the midlets, to find the classes and members without which they cannot run. */
class CallGraph {
  /** Every class that is reached, in the suite or not. */
  readonly classes = new Set<string>();
  readonly members = new Map<string, Usage['members'][number]>();
  floatingPoint = false;

  readonly #reached = new Set<MemberInfo>();
  readonly #pending: [ClassFile, MemberInfo][] = [];
  readonly #seen = new Set<MemberReference>();
  readonly #called = new Set<string>();
  /** By signature, the instance methods that no call has named yet. */
  readonly #uncalled = new Map<string, [ClassFile, MemberInfo][]>();
  readonly #ancestries = new Map<string, Ancestry>();

  constructor(private readonly suite: Suite) {
    for (const { className } of suite.midlets) {
      const name = className.replaceAll('.', '/');
      this.#load(name);
      const file = ownClass(suite, name);
      for (const method of file?.methods ?? [])
        if (/^(<init>|main)$/.test(method.name)) this.#reach(file!, method);
    }
    for (const [file, method] of this.#pending) unlessBroken(() => this.#read(file, method));
  }

  #ancestryOf(className: string): Ancestry {
    let ancestry = this.#ancestries.get(className);
    if (ancestry !== undefined) return ancestry;
    const names = new Set([className]);
    const own: ClassFile[] = [];
    for (const name of names) {
      const file = ownClass(this.suite, name);
      if (file === undefined) continue;
      own.push(file);
      for (const ancestor of [file.parent, ...file.interfaces]) names.add(ancestor);
    }
    ancestry = { own, outside: [...names].filter((name) => !own.some((file) => file.name === name)) };
    this.#ancestries.set(className, ancestry);
    return ancestry;
  }

  #load(className: string): void {
    if (className === '' || this.classes.has(className)) return;
    const { own, outside } = this.#ancestryOf(className);
    for (const name of outside) this.classes.add(name);
    if (own.length === 0) return;
    const listings = familyOf(outside);
    const isKnown = outside.every((name) => listingsOf(name).length > 0);
    const isCallback = ({ name }: MemberInfo): boolean =>
      !isKnown || listings.some(({ members }) => members.some((member) => member.name === name));
    for (const file of own) {
      const isNew = !this.classes.has(file.name);
      this.classes.add(file.name);
      this.floatingPoint ||= isNew && file.fields.some(({ descriptor }) => hasFloat(descriptor));
      for (const method of file.methods) {
        if (method.name === '<clinit>') this.#reach(file, method);
        if (method.flags & (STATIC | PRIVATE) || method.name === '<init>') continue;
        const signature = signatureOf(method);
        if (this.#called.has(signature) || isCallback(method)) this.#reach(file, method);
        else if (isNew && !this.#uncalled.get(signature)?.push([file, method]))
          this.#uncalled.set(signature, [[file, method]]);
      }
    }
  }

  #reach(file: ClassFile, method: MemberInfo): void {
    if (this.#reached.has(method)) return;
    this.#reached.add(method);
    this.#pending.push([file, method]);
  }

  #use(member: MemberReference, isVirtual: boolean): void {
    const { owner, name, descriptor } = member;
    const signature = signatureOf(member);
    this.#load(elementOf(owner));
    this.floatingPoint ||= hasFloat(descriptor);
    if (isVirtual && !this.#called.has(signature)) {
      this.#called.add(signature);
      for (const [file, method] of this.#uncalled.get(signature) ?? []) this.#reach(file, method);
    }
    if (owner.startsWith('[')) return;
    const { own, outside } = this.#ancestryOf(owner);
    const isIt = (each: MemberInfo): boolean => each.name === name && each.descriptor === descriptor;
    for (const file of own) {
      const declared = (descriptor.startsWith('(') ? file.methods : file.fields).find(isIt);
      if (declared === undefined) continue;
      if (descriptor.startsWith('(')) this.#reach(file, declared);
      return;
    }
    const label = `${simpleName(owner)}.${name}`;
    this.members.set(`${owner}.${signature}`, { label, owners: outside, name, descriptor });
  }

  #read({ pool }: ClassFile, { body }: MemberInfo): void {
    if (body === null) return;
    const { bytes, handlers } = readCode(body, pool);
    const guards = handlers.filter(({ type }) => type !== null && LINK_ERROR.test(type));
    const shortGuards = handlers.filter(
      ({ type, start, end }) => type === 'java/lang/Throwable' && end - start <= SHORT_TRY,
    );
    const instructions = decode(bytes);
    for (let at = instructions[0]; at !== undefined; at = instructions[at.next]) {
      const { opcode, operand: index, offset } = at;
      if (opcode < Op.GETSTATIC) continue;
      const isField = opcode <= Op.PUTFIELD;
      const member =
        opcode > Op.INVOKEINTERFACE ? undefined : isField ? pool.field(index) : pool.method(index);
      if (member === undefined ? !CLASS_OPERAND.includes(opcode) : this.#seen.has(member)) continue;
      const className = elementOf(member?.owner ?? pool.className(index));
      const covers = ({ start, end }: Handler): boolean => start <= offset && offset < end;
      if (guards.some(covers) || (shortGuards.some(covers) && !this.#isOrdinary(className))) continue;
      if (member === undefined) this.#load(className);
      else {
        this.#seen.add(member);
        this.#use(member, !isField && opcode !== Op.INVOKESTATIC);
      }
    }
  }

  /** Whether a handler round a use of this class is more likely there for its exceptions than for its absence. */
  #isOrdinary(className: string): boolean {
    return isOwn(this.suite, className) || className.startsWith('java');
  }
}

/** What comes and goes with a class: its package, and the optional APIs that have it. */
function apisOf(className: string): (ApiList | string)[] {
  return [packageOf(className), ...listingsOf(className).flatMap(({ list }) => (list.packages ? list : []))];
}

/** The APIs that the code asks `Class.forName` about, and whether it reads the name of the handset. */
function probesOf(code: CodeText): { apis: Set<ApiList | string>; readsPlatform: boolean } {
  const probers = code.files.filter(({ text }) => text.includes('forName'));
  const strings = probers.flatMap(
    ({ bytes }) => unlessBroken(() => parsed(bytes)?.pool.references().strings) ?? [],
  );
  const names = strings.filter((text) => /^(javax|com|mmpp|net|org)\.[\w.]+$/.test(text));
  return {
    apis: new Set(names.flatMap((text) => apisOf(text.replaceAll('.', '/')))),
    readsPlatform: code.mentions(/microedition\.platform/),
  };
}

export function usageOf(suite: Suite, code: CodeText): Usage {
  const graph = new CallGraph(suite);
  const probes = probesOf(code);
  const makerOf = (name: string): string | undefined =>
    MAKERS.find(({ prefix }) => name.startsWith(prefix))?.name;
  const reached = [...graph.classes].filter((name) => !isOwn(suite, name));
  const extended = new Set([...graph.classes].map((name) => ownClass(suite, name)?.parent));
  const isPortable = probes.readsPlatform || new Set(reached.flatMap((name) => makerOf(name) ?? [])).size > 1;
  const needOf = (name: string): Need => {
    if (!graph.classes.has(name) || apisOf(name).some((api) => probes.apis.has(api))) return 'optional';
    return isPortable && makerOf(name) !== undefined && !extended.has(name) ? 'conditional' : 'needed';
  };
  const classes = new Map(reached.map((name) => [name, needOf(name)]));
  for (const name of code.classNames)
    if (!classes.has(name) && !isOwn(suite, name)) classes.set(name, 'optional');
  return {
    classes,
    members: [...graph.members.values()].filter(({ owners }) =>
      owners.every((name) => classes.get(name) === 'needed'),
    ),
    floatingPoint: graph.floatingPoint,
  };
}
