import type { FieldBrowser, Variable, Variables } from '#driver/session/fields';

const MAX_MATCHES_SHOWN = 30;

/** Which of the values that are still in the search stay in it. `any` starts a new search. */
export type Condition = 'any' | 'changed' | 'unchanged' | 'greater' | 'less' | { readonly equals: number };

export interface Match extends Variable {
  readonly path: readonly string[];
}

export interface Matches {
  readonly count: number;
  readonly first: readonly Match[];
}

/** The way to some variables from the roots. */
interface Trail {
  readonly variables: Variables;
  readonly parent?: Trail;
  readonly index?: number;
}

/** The primitives of one object that are still in the search, and the values that they had at the last look. */
interface Candidates {
  readonly trail: Trail;
  readonly indexes: readonly number[];
  readonly values: readonly number[];
}

const isPrimitive = (descriptor: string): boolean => descriptor.length === 1;

function meets(condition: Condition, value: number, last: number): boolean {
  if (typeof condition === 'object')
    return value === condition.equals || value === Math.fround(condition.equals);
  if (condition === 'greater' || condition === 'less')
    return condition === 'less' ? value < last : value > last;
  return condition === 'any' || Object.is(value, last) === (condition === 'unchanged');
}

function pathOf(trail: Trail, last: number): string[] {
  const path = [trail.variables.nameAt(last)];
  for (let at = trail; at.parent !== undefined; at = at.parent)
    path.push(at.parent.variables.nameAt(at.index!));
  return path.reverse();
}

/** Finds a value, such as a score, among all of a midlet's, by how it changes from one look to the next. */
export class FieldSearch {
  #candidates: Map<object, Candidates> | null = null;

  narrow(browser: FieldBrowser, condition: Condition): void {
    const earlier = condition === 'any' ? null : this.#candidates;
    const kept = new Map<object, Candidates>();
    const seen = new Set<object>();
    // Breadth first, so that each value has its shortest path.
    const trails: Trail[] = [{ variables: browser.roots() }];
    for (const trail of trails) {
      const { variables } = trail;
      const [indexes, values]: number[][] = [[], []];
      const consider = (index: number, last?: number): void => {
        const value = Number(variables.get(index));
        if (!meets(condition, value, last ?? value)) return;
        indexes.push(index);
        values.push(value);
      };
      for (let index = 0; index < variables.size; index++) {
        if (isPrimitive(variables.descriptorAt(index))) {
          if (earlier === null) consider(index);
          continue;
        }
        const inner = browser.variablesIn(variables.get(index));
        if (inner === null || seen.has(inner.owner)) continue;
        seen.add(inner.owner);
        trails.push({ variables: inner, parent: trail, index });
      }
      const before = earlier?.get(variables.owner);
      before?.indexes.forEach((index, at) => consider(index, before.values[at]));
      if (indexes.length > 0) kept.set(variables.owner, { trail, indexes, values });
    }
    this.#candidates = kept;
  }

  /** The matches with their present values, or null before the first look. */
  matches(browser: FieldBrowser): Matches | null {
    if (this.#candidates === null) return null;
    let count = 0;
    const first: Match[] = [];
    for (const { trail, indexes } of this.#candidates.values()) {
      count += indexes.length;
      for (const index of indexes.slice(0, MAX_MATCHES_SHOWN - first.length)) {
        first.push({ ...browser.describe(trail.variables, index), path: pathOf(trail, index) });
      }
    }
    return { count, first };
  }
}
