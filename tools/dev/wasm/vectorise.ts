// Vectorises two nested loops over a rectangle: four elements at a time, in bands of rows and upright strips.
import { type Node, isNodesEquivalent, traverseFast } from '@babel/types';
import type * as t from '@babel/types';
import { flatten } from '#wasm/binary-format';
import {
  type Scope,
  type Value,
  convert,
  declarations,
  expression,
  nameOf,
  nested,
  refuse,
  termsOf,
} from './expressions';
import {
  type Code,
  OPERATORS,
  type Operand,
  VECTOR,
  add,
  and,
  codeOf,
  doWhile,
  eq,
  gt,
  lt,
  mul,
  select,
  shl,
  sub,
  when,
  whileDo,
} from './instructions';
import type { Variable } from './module-writer';

/** A band stays in the processor's first cache while its strips are drawn. */
const BAND_ROWS = 32;
/** A body of more bytes has work enough in one vector to hide the cost of a turn. */
const LONGEST_UNROLLED = 160;

/** `for (let counter = 0; counter < limit; counter++) body` */
export interface CountedLoop {
  readonly counter: string;
  readonly limit: Node;
  readonly body: readonly t.Statement[];
}

export function countedLoop(node: Node | undefined): CountedLoop | undefined {
  if (node?.type !== 'ForStatement' || node.init?.type !== 'VariableDeclaration') return undefined;
  const { test, update, body } = node;
  const [{ id, init }] = node.init.declarations;
  const counter = nameOf(id);
  if (init?.type !== 'NumericLiteral' || init.value !== 0) return undefined;
  if (update?.type !== 'UpdateExpression' || update.operator !== '++' || nameOf(update.argument) !== counter)
    return undefined;
  if (test?.type !== 'BinaryExpression' || test.operator !== '<' || nameOf(test.left) !== counter)
    return undefined;
  return { counter, limit: test.right, body: body.type === 'BlockStatement' ? body.body : [body] };
}

/** An element whose address is `start + x * stepX + y * stepY`, in bytes. */
interface Access {
  readonly element: t.MemberExpression;
  readonly start: Variable;
  /** Null if its elements lie side by side. */
  readonly stepX: Code | null;
  readonly stepY: Code;
  readonly pointer: Variable;
}

/** How elements that are `step` bytes apart are loaded. Only `count` of the four need exist. */
interface Layout {
  /** The most vectors for one turn of a loop. */
  readonly batch: number;
  load(address: Code, skipped: number, step: Code, count: Operand): Code;
}

const FORWARDS: Layout = { batch: 4, load: (address, skipped) => VECTOR.load(16 * skipped, address) };
const BACKWARDS: Layout = {
  batch: 2,
  load: (address, skipped) => VECTOR.reverse(VECTOR.load(0, sub(address, 12 + 16 * skipped))),
};
const STRIDED: Layout = {
  batch: 1,
  load: (address, _, step, count) =>
    [1, 2, 3].reduce(
      (others, lane) =>
        VECTOR.loadLane(lane, add(address, select(mul(step, lane), 0, gt(count, lane))), others),
      VECTOR.loadSplat(0, address),
    ),
};

class Vectoriser {
  readonly #accesses: Access[] = [];
  readonly #setUp: Code[] = [];
  readonly #store: t.AssignmentExpression;

  constructor(
    private readonly rows: CountedLoop,
    private readonly columns: CountedLoop,
    private readonly scope: Scope,
  ) {
    const last = columns.body.at(-1)!;
    const isStore =
      last.type === 'ExpressionStatement' &&
      last.expression.type === 'AssignmentExpression' &&
      last.expression.operator === '=';
    this.#store = isStore
      ? (last.expression as t.AssignmentExpression)
      : refuse(last, 'the loop must end in a store');
    for (const statement of columns.body)
      traverseFast(statement, (node) => {
        if (node.type === 'MemberExpression') this.#accessOf(node);
      });
    if (this.#accessOf(this.#store.left).stepX !== null) refuse(last, 'the stores must lie side by side');
  }

  /** There is a version for each way in which the source may lie. */
  compile(): Code {
    const [strided, other] = this.#accesses.filter(({ stepX }) => stepX !== null);
    if (other !== undefined) refuse(other.element, 'only one array may have a step');
    const step = strided?.stepX;
    const versions = step
      ? when(
          eq(step, 4),
          this.#bands(FORWARDS),
          when(eq(step, -4), this.#bands(BACKWARDS), this.#bands(STRIDED)),
        )
      : this.#bands(FORWARDS);
    return [this.#setUp, when(gt(this.#integer(this.columns.limit), 0), versions)];
  }

  #integer(node: Node): Code {
    return convert(expression(node, this.scope), 'int');
  }

  #accessOf(element: Node): Access {
    if (element.type !== 'MemberExpression') refuse(element);
    const known = this.#accesses.find((each) => isNodesEquivalent(each.element, element));
    if (known !== undefined) return known;
    const [x, y] = [this.columns.counter, this.rows.counter];
    const sums = new Map<string, Code>();
    let isPacked = false;
    for (const [term, sign] of termsOf(element.property)) {
      const factor = term.type === 'BinaryExpression' && term.operator === '*' ? nameOf(term.left) : '';
      const counter = factor === x || factor === y ? factor : '';
      if (nameOf(term) === x && sign > 0) isPacked = true;
      else {
        const value = this.#integer(counter === '' ? term : (term as t.BinaryExpression).right);
        sums.set(counter, (sign > 0 ? add : sub)(sums.get(counter) ?? 0, shl(value, 2)));
      }
    }
    if (isPacked && sums.has(x)) refuse(element);
    const [start, pointer] = [this.scope.locals.declare('int'), this.scope.locals.declare('int')];
    const [first, stepX, stepY] = ['', x, y].map((counter) => sums.get(counter) ?? codeOf(0));
    this.#setUp.push(start.set(first));
    this.#accesses.push({ element, start, stepX: isPacked ? null : stepX, stepY, pointer });
    return this.#accesses.at(-1)!;
  }

  /** The body for one vector. If it has fewer than four elements, it puts back those that lie beyond. */
  #body(layout: Layout, skipped: number, count: Operand): Code {
    const load = (element: Node): Value => {
      const { pointer, stepX } = this.#accessOf(element);
      return {
        type: 'vector',
        code: (stepX === null ? FORWARDS : layout).load(pointer, skipped, stepX!, count),
      };
    };
    const scope = { ...nested(this.scope), load };
    const constants = this.columns.body.slice(0, -1).map((each) => declarations(each, scope));
    const { left, right } = this.#store;
    const value = convert(expression(right, scope), 'vector');
    const lanes = OPERATORS.vector['<'](VECTOR.of(0, 1, 2, 3), VECTOR.splat(count));
    const stored = count === 4 ? value : VECTOR.select(value, load(left).code, lanes);
    return [constants, VECTOR.store(16 * skipped, this.#accessOf(left).pointer, stored)];
  }

  /** The inner loops run down a strip, so they do not depend on the width. */
  #bands(layout: Layout): Code {
    const [rowsLeft, height, column, turns] = [0, 0, 0, 0].map(() => this.scope.locals.declare('int'));
    const width = this.#integer(this.columns.limit);
    const batch = flatten(this.#body(FORWARDS, 0, 4)).length > LONGEST_UNROLLED ? 1 : layout.batch;
    const strip = (vectors: number, count: Operand = 4): Code => [
      this.#accesses.map(({ pointer, start, stepX }) => pointer.set(add(start, mul(column, stepX ?? 4)))),
      turns.set(height),
      doWhile(
        [
          Array.from({ length: vectors }, (_, skipped) => this.#body(layout, skipped, count)),
          this.#accesses.map(({ pointer, stepY }) => pointer.add(stepY)),
          turns.add(-1),
        ],
        turns,
      ),
      column.add(4 * vectors),
    ];
    const band = [
      height.set(select(rowsLeft, BAND_ROWS, lt(rowsLeft, BAND_ROWS))),
      column.set(0),
      whileDo(lt(column, sub(width, 4 * batch - 1)), strip(batch)),
      [2, 1]
        .filter((vectors) => vectors < batch)
        .map((vectors) => when(and(width, 4 * vectors), strip(vectors))),
      when(and(width, 3), strip(1, and(width, 3))),
      this.#accesses.map(({ start, stepY }) => start.add(mul(stepY, BAND_ROWS))),
      rowsLeft.add(-BAND_ROWS),
    ];
    return [rowsLeft.set(this.#integer(this.rows.limit)), whileDo(gt(rowsLeft, 0), band)];
  }
}

/** The inner loop is a list of constants and one store, and no turn may read what another writes. */
export function vectorise(rows: CountedLoop, columns: CountedLoop, scope: Scope): Code {
  return new Vectoriser(rows, columns, scope).compile();
}
