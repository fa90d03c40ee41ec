// Finds what may block, over the whole program. Only that is awaited, and only its callers become `async`.
import { OBJECT } from '#jvm/classfile/descriptors';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { Program } from '../program';
import {
  type Call,
  type Expression,
  type Statement,
  type Variable,
  forEachExpression,
  forEachStatement,
  rewriteLists,
} from '../tree';

const MONITOR_METHODS = /^java\.lang\.Object\.(wait|notify|notifyAll)$/;

export class Blocking {
  readonly #async = new Set<JavaMethod>();
  readonly #waits = new Map<Call, boolean>();
  /** The `synchronized` blocks that must stay. */
  readonly #kept = new Set<Statement>();
  /** Fields that hold something other than a `new Object()` of their own. */
  readonly #shared = new Set<JavaField>();

  constructor(
    private readonly program: Program,
    private readonly isAwaitedStream: (holder: Expression | Variable) => boolean,
  ) {
    const routines = [...program.routines.values()];
    const blocks: Statement[] = [];
    const contended: Expression[] = [];
    for (const { body } of routines) {
      forEachStatement(body, (each) => each.kind === 'synchronized' && blocks.push(each));
      forEachExpression(body, (part) => {
        const [first, second] = part.operands;
        if (
          part.kind === 'enter' ||
          (part.kind === 'call' && MONITOR_METHODS.test(part.method.qualifiedName))
        )
          contended.push(first);
        if (
          part.kind === 'assign' &&
          first.kind === 'field' &&
          !(second.kind === 'call' && second.how === 'new' && second.type === OBJECT)
        )
          this.#shared.add(first.field);
      });
    }
    // Threads change only at an await, so a lock matters only if it is waited on, or held across one.
    for (let count = -1; count !== this.#async.size + this.#kept.size;) {
      count = this.#async.size + this.#kept.size;
      for (const { method, body } of routines) {
        if (this.#async.has(method) || !this.awaitsIn(body)) continue;
        for (const member of program.familyOf(method).members) this.#async.add(member.method);
      }
      const locks = [
        ...contended,
        ...blocks.filter(({ bodies }) => this.awaitsIn(bodies[0])).map(({ expression }) => expression!),
      ];
      for (const each of blocks)
        if (!this.#kept.has(each) && locks.some((lock) => this.#mayBeSame(lock, each.expression!)))
          this.#kept.add(each);
    }
    for (const routine of routines)
      routine.body = rewriteLists(routine.body, (list) =>
        list.flatMap((each) =>
          each.kind === 'synchronized' && !this.#kept.has(each) ? each.bodies[0] : each,
        ),
      );
  }

  isAsync(method: JavaMethod): boolean {
    return this.#async.has(method);
  }

  isAwaited(part: Expression): boolean {
    if (part.kind !== 'call') return part.kind === 'enter';
    if (!this.#waits.has(part)) this.#waits.set(part, part.method.isApi && this.#apiWaits(part));
    return (
      this.#waits.get(part)! ||
      this.#async.has(part.method) ||
      part.targets.some((target) => this.#async.has(target))
    );
  }

  awaitsIn(body: readonly Statement[]): boolean {
    const awaits = (part: Expression | null | undefined): boolean =>
      !!part && (this.isAwaited(part) || part.operands.some(awaits));
    return body.some(
      (each) =>
        this.#kept.has(each) ||
        awaits(each.expression) ||
        awaits(each.update) ||
        each.bodies.some((inner) => this.awaitsIn(inner)),
    );
  }

  /** Whether the API's own code may make the caller wait, as its declaration says. */
  #apiWaits({ method, how, operands }: Call): boolean {
    if (how === 'new' || how === 'constructor') return false;
    if (method.qualifiedName === 'java.lang.Object.wait') return true;
    const overload = this.program.api.overloadOf(
      method,
      (how === 'static' ? undefined : this.program.classOf(operands[0].type)) ?? method.owner,
    );
    const { result = '', isProtected = false } = overload ?? {};
    if (result.startsWith('Timed<')) return operands.some((each) => this.isAwaitedStream(each));
    // A callback is declared so that a midlet's own may be async.
    const isCallback = isProtected || /^(run|paint|commandAction|itemStateChanged|\w+App)$/.test(method.name);
    return /^(Blocking|PromiseLike)</.test(result) && (method.signature.result !== 'V' || !isCallback);
  }

  #mayBeSame(a: Expression, b: Expression): boolean {
    const [first, second] = [a, b].map((each) => (each.kind === 'assign' ? each.operands[1] : each));
    const [own, other] = [first, second].map((each) =>
      each.kind === 'field' && !this.#shared.has(each.field) ? each.field : undefined,
    );
    if (own && other) return own === other;
    if (own || other) return (own ? second : first).type === OBJECT;
    if (first.kind === 'class' && second.kind === 'class') return first.named === second.named;
    return (
      this.program.isAssignable(first.type, second.type) ||
      this.program.isAssignable(second.type, first.type) ||
      [first, second].some(({ type }) => this.program.classOf(type)?.isInterface)
    );
  }
}
