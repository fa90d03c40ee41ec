// JavaScript checks no index, divisor or cast. A port checks them where a handler could see the exception.
import type { JavaMethod } from '#jvm/link/members';
import { cleanUpOf } from '../decompile/handlers';
import type { Program } from '../program';
import { type Expression, type Statement, forEachExpression, forEachStatement } from '../tree';

/** As bits. */
export enum Check {
  INDEX = 1,
  TEXT_INDEX = 2,
  DIVISOR = 4,
  CAST = 8,
  NULL = 16,
  LENGTH = 32,
  ALL = 63,
}

/**
 * A handler for every exception that stands round more code than this, in bytes and with all that it calls, is
 * there for crashes. Checking all its code would bury the port in checks.
 */
const MAX_RELIED_ON_BYTES = 1500;

const ERROR = 'Ljava/lang/Error;';

const BY_CLASS: Readonly<Record<string, number>> = {
  'Ljava/lang/ArrayIndexOutOfBoundsException;': Check.INDEX,
  'Ljava/lang/StringIndexOutOfBoundsException;': Check.TEXT_INDEX,
  'Ljava/lang/IndexOutOfBoundsException;': Check.INDEX | Check.TEXT_INDEX,
  'Ljava/lang/ArithmeticException;': Check.DIVISOR,
  'Ljava/lang/ClassCastException;': Check.CAST,
  'Ljava/lang/NegativeArraySizeException;': Check.LENGTH,
  'Ljava/lang/NullPointerException;': Check.NULL,
  'Ljava/lang/RuntimeException;': Check.ALL,
  'Ljava/lang/Exception;': Check.ALL,
  'Ljava/lang/Throwable;': Check.ALL,
};

/** Round the whole of a thread's work, a handler that only prints lets the thread end, as it would with none. */
function onlyReports({ clauses, bodies }: Statement): boolean {
  const prints = ({ kind, expression }: Statement): boolean =>
    kind === 'do' &&
    expression!.kind === 'call' &&
    expression!.method.name.startsWith('print') &&
    expression!.method.isApi;
  return clauses!.every(
    ({ type }, at) =>
      BY_CLASS[type] === Check.ALL && bodies[at + 1].length > 0 && bodies[at + 1].every(prints),
  );
}

export class Checks {
  /** Whether it has left out the checks for some handler. */
  skipsHandlers = false;
  /** The parts at which the original has been seen to throw. They are always checked. */
  readonly throwing = new Set<Expression>();
  readonly #inherited = new Map<JavaMethod, number>();
  /** The methods that throw an `Error` themselves. */
  readonly #erring = new Set<JavaMethod>();
  readonly #ofTry = new Map<Statement, number>();

  constructor(private readonly program: Program) {
    for (const { method, body } of program.routines.values()) {
      if (this.#throwsError(body)) this.#erring.add(method);
      const last = method.key === 'run.()V' ? body.at(-1) : undefined;
      forEachStatement(
        body,
        (each) => each.kind === 'try' && !(each === last && onlyReports(each)) && this.#visit(each),
      );
    }
  }

  /** The checks that a method needs for its callers' handlers. */
  ofMethod(method: JavaMethod): number {
    return this.#inherited.get(method) ?? 0;
  }

  addThrowing(body: readonly Statement[], offsets: ReadonlySet<number>): void {
    const hasThrown = ({ offset, copies = [] }: Expression): boolean =>
      [offset!, ...copies].some((each) => offsets.has(each));
    if (offsets.size > 0) forEachExpression(body, (part) => hasThrown(part) && this.throwing.add(part));
  }

  ofTry(attempt: Statement): number {
    return this.#ofTry.get(attempt) ?? 0;
  }

  /** Whether an `Error` may come out of some statements, which a handler for `Exception` must let pass. */
  meetsError(body: readonly Statement[]): boolean {
    if (this.#erring.size === 0) return false;
    for (const method of this.program.reachedFrom(body)) if (this.#erring.has(method)) return true;
    return this.#throwsError(body);
  }

  #throwsError(body: readonly Statement[]): boolean {
    let isFound = false;
    forEachExpression(body, (part) => {
      const isMade =
        part.kind === 'call' && part.how === 'new' && this.program.isAssignable(part.type, ERROR);
      isFound ||= isMade || part.kind === 'missing';
    });
    return isFound;
  }

  #visit(attempt: Statement): void {
    const wanted = cleanUpOf(attempt)
      ? []
      : attempt.clauses!.map(({ type }) => BY_CLASS[type] ?? 0).filter(Boolean);
    if (wanted.length === 0) return;
    const reached: JavaMethod[] = [];
    let bytes = 0;
    for (const method of this.program.reachedFrom(attempt.bodies[0])) {
      reached.push(method);
      bytes += method.body?.length ?? 0;
      if (bytes > MAX_RELIED_ON_BYTES && wanted.every((each) => each === Check.ALL)) break;
    }
    forEachExpression(attempt.bodies[0], () => bytes++);
    const checks = wanted.reduce(
      (all, each) => (each !== Check.ALL || bytes <= MAX_RELIED_ON_BYTES ? all | each : all),
      0,
    );
    this.skipsHandlers ||= checks !== Check.ALL && wanted.includes(Check.ALL);
    this.#ofTry.set(attempt, checks);
    for (const method of reached) this.#inherited.set(method, this.ofMethod(method) | checks);
  }
}
