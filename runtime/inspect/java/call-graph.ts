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
import { Op, isInvoke } from '#jvm/classfile/opcodes';
import type { Suite } from '#suite/suite';
import type { Usage } from '../code';
import { familyOf, listingsOf } from '../lists';
import { simpleName } from '../requirements';
import { isOwn, ownClass, unlessBroken } from './own-classes';

/** What only code that expects a class to be missing catches. */
export const LINK_ERROR = /java\/lang\/(NoClassDefFoundError|LinkageError|Error|NoSuch(Method|Field)Error)/;
/** Games catch `Throwable` round their whole loop. Round no more bytes than this, it guards one call. */
const SHORT_TRY = 100;
/** Far above the dozen of real programs. */
const MOST_ANCESTORS = 200;
const CLASS_OPERAND = new Set([Op.NEW, Op.ANEWARRAY, Op.CHECKCAST, Op.INSTANCEOF, Op.MULTIANEWARRAY]);

const elementOf = (name: string): string => (name[0] === '[' ? name.replace(/^\[+(L|.$)|;$/g, '') : name);
const signatureOf = ({ name, descriptor }: Omit<MemberReference, 'owner'>): string => `${name} ${descriptor}`;
const hasFloat = ({ descriptor }: { descriptor: string }): boolean =>
  /[FD]/.test(descriptor.replace(/L[^;]*;?/g, ''));

/** A class of the suite, with its fields and methods by signature. */
interface OwnClass {
  readonly file: ClassFile;
  readonly members: ReadonlyMap<string, MemberInfo>;
  /** Whether all that its constants name counts as used, so that its methods need not be read. */
  readonly isWhole: boolean;
}

/** A class with its ancestors: those in the suite, and the names of the nearest outside it. */
interface Ancestry {
  readonly own: readonly OwnClass[];
  readonly outside: readonly string[];
}

/** Follows calls from the midlets, to find the classes and members without which they cannot run. */
export class CallGraph {
  /** Every class that is reached, in the suite or not. */
  readonly classes = new Set<string>();
  /** The members that are used and that the suite does not declare. */
  readonly members = new Map<string, Usage['members'][number]>();
  floatingPoint = false;

  readonly #own = new Map<string, OwnClass>();
  readonly #ancestries = new Map<string, Ancestry>();
  readonly #work: (() => void)[] = [];
  readonly #reached = new Set<MemberInfo>();
  readonly #used = new Set<MemberReference>();
  readonly #called = new Set<string>();
  /** By signature, the instance methods that no call has named yet. */
  readonly #uncalled = new Map<string, [OwnClass, MemberInfo][]>();

  /**
   * Reading methods is slow. The classes for which `isTakenWhole` holds are judged by their constants, and
   * if `skipsMembers`, only by the classes that those name. Any method of the other classes may then be called.
   */
  constructor(
    private readonly suite: Suite,
    private readonly isTakenWhole: (className: string) => boolean,
    private readonly skipsMembers: boolean,
  ) {
    for (const { className } of suite.midlets) {
      const name = className.replaceAll('.', '/');
      const midlet = this.#load(name).own.at(0);
      for (const method of midlet?.file.methods ?? []) {
        if (method.name === '<init>' || method.name === 'main') this.#reach(midlet!, method);
      }
    }
    for (const job of this.#work) unlessBroken(job);
  }

  #load(className: string): Ancestry {
    const known = this.#ancestries.get(className);
    if (known !== undefined) return known;
    const names = new Set(className === '' ? [] : [className]);
    const ancestry = { own: [] as OwnClass[], outside: [] as string[] };
    this.#ancestries.set(className, ancestry);
    for (const name of names) {
      if (ancestry.own.length >= MOST_ANCESTORS) break;
      this.classes.add(name);
      const own = this.#own.get(name) ?? this.#open(name);
      if (own === undefined) ancestry.outside.push(name);
      else ancestry.own.push(own);
      for (const ancestor of own === undefined ? [] : [own.file.parent, ...own.file.interfaces])
        names.add(ancestor);
    }
    const unread = ancestry.own.filter(({ isWhole }) => !isWhole);
    if (unread.length > 0 && !this.skipsMembers) this.#reachCallbacks(unread, ancestry.outside);
    return ancestry;
  }

  #open(className: string): OwnClass | undefined {
    const file = ownClass(this.suite, className);
    if (file === undefined) return undefined;
    let members: OwnClass['members'] | undefined;
    const own: OwnClass = {
      file,
      isWhole: this.isTakenWhole(className),
      get members() {
        return (members ??= new Map(
          [...file.fields, ...file.methods].map((member) => [signatureOf(member), member]),
        ));
      },
    };
    this.#own.set(className, own);
    this.floatingPoint ||= !this.skipsMembers && file.fields.some(hasFloat);
    if (own.isWhole) this.#work.push(() => this.#takeWhole(file));
    for (const method of own.isWhole ? [] : file.methods) {
      const signature = signatureOf(method);
      if (method.name === '<clinit>' || this.skipsMembers) this.#reach(own, method);
      else if (method.flags & (STATIC | PRIVATE) || method.name === '<init>') continue;
      else if (this.#called.has(signature)) this.#reach(own, method);
      else if (!this.#uncalled.get(signature)?.push([own, method]))
        this.#uncalled.set(signature, [[own, method]]);
    }
    return own;
  }

  /** The platform may call whatever overrides a method of its own. Of an unknown ancestor, that may be any. */
  #reachCallbacks(classes: readonly OwnClass[], outside: readonly string[]): void {
    const isKnown = outside.every((name) => listingsOf(name).length > 0);
    const inherited = new Set(familyOf(outside).flatMap(({ members }) => members.map(signatureOf)));
    for (const own of classes) {
      for (const method of own.file.methods) {
        if (method.flags & (STATIC | PRIVATE) || method.name === '<init>') continue;
        if (!isKnown || inherited.has(signatureOf(method))) this.#reach(own, method);
      }
    }
  }

  #reach({ file, isWhole }: OwnClass, method: MemberInfo): void {
    if (isWhole || this.#reached.has(method)) return;
    this.#reached.add(method);
    this.#work.push(() => this.#read(file, method));
  }

  #use(member: MemberReference): void {
    const { owner, name, descriptor } = member;
    const signature = signatureOf(member);
    const isMethod = descriptor[0] === '(';
    const { own, outside } = this.#load(elementOf(owner));
    this.#used.add(member);
    if (isMethod && !this.#called.has(signature)) {
      this.#called.add(signature);
      for (const [declarer, method] of this.#uncalled.get(signature) ?? []) this.#reach(declarer, method);
    }
    this.floatingPoint ||= isMethod && hasFloat(member);
    const declarer = own.find(({ members }) => members.has(signature));
    if (declarer !== undefined) {
      if (isMethod) this.#reach(declarer, declarer.members.get(signature)!);
    } else if (owner[0] !== '[') {
      const label = `${simpleName(owner)}.${name}`;
      this.members.set(`${owner} ${signature}`, { label, owners: outside, name, descriptor });
    }
  }

  #takeWhole({ pool }: ClassFile): void {
    for (const name of pool.classNames()) this.#load(elementOf(name));
    if (!this.skipsMembers) for (const member of pool.references().members) this.#use(member);
  }

  #read({ pool }: ClassFile, { body }: MemberInfo): void {
    if (body === null) return;
    const { bytes, handlers } = readCode(body, pool);
    const guards = handlers.filter(({ type }) => type !== null && LINK_ERROR.test(type));
    const shortGuards = handlers.filter(
      ({ type, start, end }) => type === 'java/lang/Throwable' && end - start <= SHORT_TRY,
    );
    const isGuarded = (className: string, offset: number): boolean => {
      const covers = ({ start, end }: Handler): boolean => start <= offset && offset < end;
      // Round a class that every handset has, a handler is there for the exceptions that it throws.
      return (
        guards.some(covers) ||
        (shortGuards.some(covers) && !isOwn(this.suite, className) && !className.startsWith('java'))
      );
    };
    const instructions = decode(bytes);
    for (let at = instructions[0]; at !== undefined; at = instructions[at.next]) {
      const { opcode, operand, offset } = at;
      if (opcode >= Op.GETSTATIC && opcode <= Op.INVOKEINTERFACE) {
        const member = isInvoke(opcode) ? pool.method(operand) : pool.field(operand);
        if (!this.#used.has(member) && !isGuarded(member.owner, offset)) this.#use(member);
      } else if (opcode >= Op.NEW && CLASS_OPERAND.has(opcode)) {
        const className = elementOf(pool.className(operand));
        if (!isGuarded(className, offset)) this.#load(className);
      }
    }
  }
}
