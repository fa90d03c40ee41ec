import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { areEqual } from '#api/java/lang/object-methods';
import type { Blocking } from '#kernel';
import type { Condition } from './interfaces';

const COMPARISONS: Readonly<Record<string, (value: number, limit: number) => boolean>> = {
  eq: (value, limit) => value === limit,
  gt: (value, limit) => value > limit,
  ge: (value, limit) => value >= limit,
  lt: (value, limit) => value < limit,
  le: (value, limit) => value <= limit,
};

/** Met by a number that compares with a limit as an operator of `Condition` says. */
export class LimitCondition implements Condition {
  readonly #limit: number;
  readonly #operator: string;

  constructor(limit: number, operator: string) {
    if (!Object.hasOwn(COMPARISONS, notNull(operator)))
      throw new IllegalArgumentException(`No operator ${operator}`);
    this.#limit = limit;
    this.#operator = operator;
  }

  getLimit(): number {
    return this.#limit;
  }

  getOperator(): string {
    return this.#operator;
  }

  isMet(value: unknown): boolean {
    return typeof value === 'number' && COMPARISONS[this.#operator](value, this.#limit);
  }
}

/** Met by a number between two limits. */
export class RangeCondition implements Condition {
  readonly #lower: LimitCondition;
  readonly #upper: LimitCondition;

  constructor(lowerLimit: number, lowerOp: string, upperLimit: number, upperOp: string) {
    this.#lower = new LimitCondition(lowerLimit, lowerOp);
    this.#upper = new LimitCondition(upperLimit, upperOp);
    const holdsAny = lowerLimit < upperLimit || this.isMet(lowerLimit);
    if (!holdsAny || lowerOp[0] !== 'g' || upperOp[0] !== 'l')
      throw new IllegalArgumentException('The range is empty');
  }

  getLowerLimit(): number {
    return this.#lower.getLimit();
  }

  getLowerOp(): string {
    return this.#lower.getOperator();
  }

  getUpperLimit(): number {
    return this.#upper.getLimit();
  }

  getUpperOp(): string {
    return this.#upper.getOperator();
  }

  isMet(value: unknown): boolean {
    return this.#lower.isMet(value) && this.#upper.isMet(value);
  }
}

/** Met by an object that equals its own. No channel here gives objects. */
export class ObjectCondition implements Condition {
  readonly #limit: unknown;

  constructor(limit: unknown) {
    this.#limit = notNull(limit);
  }

  getLimit(): unknown {
    return this.#limit;
  }

  isMet(value: unknown): Blocking<boolean> {
    return typeof value !== 'number' && areEqual(this.#limit, value);
  }
}
