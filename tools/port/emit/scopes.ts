import {
  type Expression,
  type Statement,
  type Variable,
  countUses,
  definitionIn,
  forEachPart,
  isVariable,
  rewriteLists,
} from '../tree';

/** Where a method's variables are declared: each in the innermost list that holds all its uses. */
export interface Scopes {
  /** The variables that are declared before a statement, with no value of their own. */
  readonly before: Map<Statement, Variable[]>;
  /** The assignments that are declarations. */
  readonly declaring: Set<Statement>;
  /** By `for` loop, the declaration or the assignment that moves into it. */
  readonly counters: Map<Statement, Statement>;
}

interface Span {
  /** The statements round its first use, the outermost first, down to the list in which it is declared. */
  readonly path: { list: readonly Statement[]; at: number }[];
  /** The last statement of that list that uses it. */
  last: number;
}

export function scopesOf(body: readonly Statement[]): Scopes {
  countUses(body);
  const spans = new Map<Variable, Span>();
  const path: Span['path'] = [];
  const caught = new Set<Variable>();
  const note = (part: Expression): void => {
    if (part.kind !== 'variable' || part.variable.role === 'parameter' || caught.has(part.variable)) return;
    const span = spans.get(part.variable) ?? { path: [...path], last: 0 };
    spans.set(part.variable, span);
    const shared = span.path.findIndex(({ list }, depth) => list !== path[depth]?.list);
    if (shared >= 0) span.path.length = shared;
    span.last = path[span.path.length - 1].at;
  };
  function visit(list: readonly Statement[]): void {
    for (const [at, each] of list.entries()) {
      path.push({ list, at });
      for (const { variable } of each.clauses ?? []) caught.add(variable);
      forEachPart(each.expression, note);
      forEachPart(each.update, note);
      each.bodies.forEach(visit);
      path.pop();
    }
  }
  visit(body);

  const scopes: Scopes = { before: new Map(), declaring: new Set(), counters: new Map() };
  for (const [variable, { path, last }] of spans) {
    const { list, at } = path.at(-1)!;
    const [defined, value] = definitionIn(list[at]) ?? [];
    let isRecursive = false;
    forEachPart(value, (part) => (isRecursive ||= part.kind === 'variable' && part.variable === variable));
    if (defined !== variable || isRecursive)
      scopes.before.set(list[at], [...(scopes.before.get(list[at]) ?? []), variable]);
    else scopes.declaring.add(list[at]);
    const counter = list[at + 1]?.update?.operands[0];
    if (
      defined === variable &&
      !isRecursive &&
      last === at + 1 &&
      counter?.kind === 'variable' &&
      counter.variable === variable
    )
      scopes.counters.set(list[at + 1], list[at]);
  }
  rewriteLists(body as Statement[], (list) => {
    for (const [at, each] of list.entries()) {
      const [variable] = (!scopes.declaring.has(each) && definitionIn(each)) || [];
      if (
        variable &&
        isVariable(list[at + 1]?.update?.operands[0], variable) &&
        !scopes.before.has(list[at + 1])
      )
        scopes.counters.set(list[at + 1], each);
    }
    return list;
  });
  return scopes;
}
