// Java runs a static initialiser when its class is first used, and TypeScript when its module loads. Constants
// become the fields' own initialisers. The rest becomes a method, which is called wherever the first use can be.
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { Program } from '../program';
import {
  type Expression,
  type Routine,
  type Statement,
  forEachPart,
  holds,
  statement,
  staticCall,
} from '../tree';

/** Calls of the API whose results do not depend on when they are made. */
const TIMELESS =
  /^java\.(lang\.(Object|StringBuffer|Integer|Boolean|String|Math)|util\.(Vector|Hashtable|Stack))\.|lcdui\.(Command\.<init>|Font\.get(Default)?Font)$/;

/** Takes out the assignments that give a class's own fields their first values, while no code can have seen those. */
export function takeInitialisers(
  body: Statement[],
  owner: JavaClass,
  isStatic: boolean,
  from = 0,
): Map<JavaField, Expression> {
  const values = new Map<JavaField, Expression>();
  /** The fields that the statements which stay have named. */
  const used = new Set<JavaField>();
  const isOwn = (part: Expression): part is Expression & { kind: 'field' } =>
    part.kind === 'field' &&
    part.field.owner === owner &&
    part.field.isStatic === isStatic &&
    (isStatic || part.operands[0].kind === 'this');
  const dependsOnTime = (part: Expression): boolean => {
    if (part.kind === 'field')
      return (
        !(part.field.isStatic && part.field.owner.file === null) &&
        !(isOwn(part) && values.has(part.field) && !used.has(part.field))
      );
    if (part.kind === 'call')
      return !part.method.isApi || !TIMELESS.test(part.method.qualifiedName) || part.how === 'constructor';
    return (
      /^(variable|assign|postfix|missing|class|instanceof)$/.test(part.kind) ||
      (part.kind === 'cast' && part.type.length > 1 && part.operands[0].type !== part.type)
    );
  };
  const leaks = (part: Expression): boolean =>
    !isOwn(part) &&
    (part.kind === 'this' ||
      (isStatic &&
        ((part.kind === 'call' && !part.method.isApi) ||
          (part.kind === 'field' && part.field.owner.file !== null))) ||
      part.operands.some(leaks));
  for (let at = from; body.at(at)?.kind === 'do';) {
    const expression = body[at].expression!;
    const [target, value] = expression.operands;
    if (
      expression.kind === 'assign' &&
      isOwn(target) &&
      !values.has(target.field) &&
      !used.has(target.field) &&
      !holds(value, dependsOnTime)
    ) {
      values.set(target.field, value);
      body.splice(at, 1);
    } else if (leaks(expression)) {
      break;
    } else {
      forEachPart(expression, (part) => isOwn(part) && used.add(part.field));
      at++;
    }
  }
  return values;
}

type Known = ReadonlySet<JavaClass>;

export class Initialisers {
  /** The first values of static fields, in their order. */
  readonly values = new Map<JavaField, Expression>();
  /** The classes that are sure to be initialised when each method starts. One that nothing reaches has none. */
  readonly #atEntry = new Map<JavaMethod, Known>();
  readonly #dirty = new Set<JavaMethod>();

  /** `roots` are the constructors that are called by name. */
  constructor(
    private readonly program: Program,
    roots: readonly JavaMethod[],
  ) {
    for (const type of program.classes) {
      const routine = type.initialiser && program.routines.get(type.initialiser);
      if (routine === undefined) continue;
      for (const [field, value] of takeInitialisers(routine.body, type, true)) this.values.set(field, value);
      if (routine.body.length === 0) program.routines.delete(routine.method);
    }
    for (const root of roots) this.#reach(root, new Set());
    for (const method of this.#dirty) {
      this.#dirty.delete(method);
      this.#walk(program.routines.get(method)!, false);
    }
    for (const routine of program.routines.values()) this.#walk(routine, true);
  }

  /** The nearest of a class and its superclasses that has an initialiser left. */
  lazyClassOf(type: JavaClass | null): JavaClass | undefined {
    if (type?.file == null) return undefined;
    return type.initialiser && this.program.routines.has(type.initialiser)
      ? type
      : this.lazyClassOf(type.parent);
  }

  #reach(method: JavaMethod, known: Known): void {
    if (!this.program.routines.has(method)) return;
    const before = this.#atEntry.get(method);
    const after = before === undefined ? known : new Set([...before].filter((each) => known.has(each)));
    if (after.size === before?.size) return;
    this.#atEntry.set(method, after);
    this.#dirty.add(method);
  }

  /** Follows a routine. With `inserts`, it adds the calls of initialisers. Without, it tells the callees what is known. */
  #walk(routine: Routine, inserts: boolean): void {
    const { method } = routine;
    const initialise = (type: JavaClass | null, known: Known, insert: (call: Expression) => void): Known => {
      const lazy = this.lazyClassOf(type);
      if (lazy === undefined || known.has(lazy)) return known;
      if (inserts) insert(staticCall(lazy.initialiser!));
      else this.#reach(lazy.initialiser!, known);
      return new Set([...known, ...[...lazy.ancestors].filter((each) => each === lazy || !each.isInterface)]);
    };
    const visitPart = (part: Expression, given: Known): Known => {
      const isConditional = part.kind === 'and' || part.kind === 'or' || part.kind === 'choice';
      let known = given;
      // The class of a field that is assigned is named before the value.
      for (const [at, operand] of part.operands.entries()) {
        const after = visitPart(operand, known);
        if (at === 0 || !isConditional) known = after;
      }
      if (part.kind === 'field' && part.field.isStatic)
        return initialise(part.field.owner, known, (call) => (part.operands = [call]));
      if (part.kind !== 'call') return known;
      if (!inserts) for (const target of part.targets) this.#reach(target, known);
      return part.how === 'static' || part.how === 'new'
        ? initialise(part.method.owner, known, () => {})
        : known;
    };
    const visitList = (list: readonly Statement[], given: Known): Known =>
      list.reduce((before, each) => {
        const known = each.expression && !each.testsLast ? visitPart(each.expression, before) : before;
        const after = each.bodies.map((inner) => visitList(inner, known));
        for (const late of [each.update, each.testsLast && each.expression]) if (late) visitPart(late, known);
        return each.kind === 'synchronized' ? after[0] : known;
      }, given);

    const guards: Statement[] = [];
    const entry = this.#atEntry.get(method) ?? new Set();
    const guard = (call: Expression): void => {
      if (method.isStatic || method.name === '<init>') guards.push(statement('do', call));
    };
    const known =
      method.name === '<clinit>'
        ? new Set([...initialise(method.owner.parent, entry, guard), method.owner])
        : initialise(method.owner, entry, guard);
    // The API can call an object's methods from the moment that it is made.
    if (method.name === '<init>' && !inserts)
      for (const each of this.program.routinesOf(method.owner))
        if (this.program.familyOf(each.method).api) this.#reach(each.method, known);
    visitList(routine.body, known);
    routine.body.unshift(...guards);
  }
}
