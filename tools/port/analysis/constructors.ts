// A TypeScript class has one constructor, which cannot await. Java's others become static methods.
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { Program } from '../program';
import { type Call, type Expression, type Routine, type Statement } from '../tree';
import type { Blocking } from './blocking';
import { takeInitialisers } from './initialisers';

export const MIDLET = 'javax/microedition/midlet/MIDlet';

const isChained = ({ kind, expression }: Statement): boolean =>
  kind === 'do' && expression!.kind === 'call' && expression!.how === 'constructor';

/** The call of `this(…)` or `super(…)` among a constructor's outermost statements. */
export function chainedCallOf({ body }: Routine): Call | undefined {
  return body.find(isChained)?.expression as Call | undefined;
}

export class Constructors {
  /** The first values of instance fields, in their order. */
  readonly values = new Map<JavaField, Expression>();
  readonly #real = new Map<JavaClass, JavaMethod | undefined>();

  constructor(
    private readonly program: Program,
    private readonly blocking: Blocking,
  ) {
    for (const type of program.classes) for (const { body } of this.of(type)) storeAfterSuper(body);
    // The phone makes a MIDlet with `new`, so where that is not enough, all its constructors run in `startApp`.
    const midlets = program.classes.filter((type) => this.isMidlet(type));
    if (midlets.some((type) => this.of(type).some(({ method }) => !this.isReal(method))))
      for (const type of midlets) this.#real.set(type, undefined);
    for (const type of program.classes) {
      const real = this.of(type).find(({ method }) => this.isReal(method));
      const at = real?.body.findIndex(isChained) ?? -1;
      if (at >= 0)
        for (const [field, value] of takeInitialisers(real!.body, type, false, at + 1))
          this.values.set(field, value);
    }
  }

  of(type: JavaClass): Routine[] {
    return this.program.routinesOf(type).filter(({ method }) => method.name === '<init>');
  }

  isMidlet(type: JavaClass): boolean {
    return type.root.name === MIDLET;
  }

  /** Whether `new` or `super` can run a constructor. */
  isReal(method: JavaMethod): boolean {
    const { owner } = method;
    if (method.isApi) return true;
    if (!this.#real.has(owner)) this.#real.set(owner, this.#realOf(owner));
    return this.#real.get(owner) === method;
  }

  #realOf(type: JavaClass): JavaMethod | undefined {
    const [first, second] = this.of(type).filter((each) => chainedCallOf(each)?.method.owner !== type);
    const call = first && chainedCallOf(first);
    const isPlain =
      call && second === undefined && this.isReal(call.method) && !this.blocking.isAsync(first.method);
    return isPlain && !this.#reachesSubclass(first) ? first.method : undefined;
  }

  /** Such code would see a subclass's fields before TypeScript has made them, and they would be reset after it. */
  #reachesSubclass(routine: Routine): boolean {
    const { owner } = routine.method;
    const subclasses = new Set(
      this.program
        .subtypesOf(owner)
        .filter((type) => type.instanceFields.length > owner.instanceFields.length),
    );
    for (const method of subclasses.size > 0 ? this.program.reachedFrom(routine.body) : [])
      if (subclasses.has(method.owner) && !method.isStatic && method.name !== '<init>') return true;
    return false;
  }
}

/** An inner class stores its outer object before `super(…)`, where TypeScript has no `this`. */
function storeAfterSuper(body: Statement[]): void {
  const isStore = ({ expression }: Statement): boolean =>
    expression?.kind === 'assign' && expression.operands[0].operands[0]?.kind === 'this';
  const at = body.findIndex(isChained);
  const before = body.splice(0, at + 1);
  body.unshift(...before.filter((each) => !isStore(each)), ...before.filter(isStore));
}
