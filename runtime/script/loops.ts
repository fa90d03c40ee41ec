// Loops that call nothing. They cannot see the clock, so they can be metered, and run, more cheaply.
import type { AnyNode, ForStatement } from 'acorn';
import { findNodeAt } from 'acorn-walk';
import { HOOK_PREFIX } from './metered-script';
import { isLoop } from './syntax';

/** A turn of a loop costs V8 as much as a short body, because it checks each array and field afresh. */
const UNROLLED_TURNS = 8;
const MOST_UNROLLED_CYCLES = 80;

const COPY = `${HOOK_PREFIX}copy`;
const COPY_MARK = new RegExp(`/\\*${COPY.replace('$', '\\$')} (\\d+) (\\d+)\\*/`, 'g');

/** Whether any node inside this one passes a test. */
function contains(root: AnyNode, test: (node: AnyNode) => boolean): boolean {
  return (
    findNodeAt(root, undefined, undefined, (_, node) => node !== root && test(node as AnyNode)) !== undefined
  );
}

/** Whether a loop has no call, no await and no loop in it. */
export function isLeafLoop(loop: AnyNode): boolean {
  return !contains(
    loop,
    (node) => isLoop(node) || /^(Call|New|Yield|TaggedTemplate)Expression$/.test(node.type),
  );
}

/** Whether a leaf loop makes objects or texts. Plain arithmetic need not watch the memory. */
export function allocates(loop: AnyNode): boolean {
  return contains(loop, (node) =>
    node.type === 'Literal'
      ? typeof node.value === 'string'
      : /^(Array|Object)(Expression|Pattern)$|^Class|Function|TemplateLiteral/.test(node.type),
  );
}

/** Whether a leaf loop that allocates nothing is a short `for` over arrays, with one path through its body. */
export function isWorthUnrolling(loop: AnyNode, cycles: number): loop is ForStatement {
  if (loop.type !== 'ForStatement' || !loop.test || !loop.update || cycles > MOST_UNROLLED_CYCLES)
    return false;
  return (
    !contains(loop, (node) => /^(If|Switch|Try|Break|Continue|Return)Statement$/.test(node.type)) &&
    contains(loop.body, (node) => node.type === 'MemberExpression' && node.computed)
  );
}

/**
 * The text of the turns that run before the loop's own body. The variable `turns` has counted the first.
 * The others are counted at once, and those that do not run are taken off again.
 */
export function unrolledTurns({ test, update, body }: ForStatement, source: string, turns: string): string {
  const copy = ({ start, end }: AnyNode): string => `/*${COPY} ${start} ${end}*/${source.slice(start, end)}`;
  let text = `${turns}+=${UNROLLED_TURNS - 1};`;
  for (let left = UNROLLED_TURNS - 1; left > 0; left--)
    text += `{${copy(body)}}(${copy(update!)});if(!(${copy(test!)})){${turns}-=${left};break}`;
  return text;
}

/** A `catch` clause for a loop that is left rolled. An unrolled one that throws has paid for all the turns of its round. */
export function asIfUnrolled(turns: string): string {
  const error = `${HOOK_PREFIX}error`;
  return `catch(${error}){${turns}+=-${turns}&${UNROLLED_TURNS - 1};throw ${error}}`;
}

/** If an offset of metered code lies in an unrolled copy, the offset in the script of what was copied. */
export function originOfCopy(code: string, offset: number): number | undefined {
  for (const { 0: mark, 1: start, 2: end, index } of code.matchAll(COPY_MARK)) {
    const at = Number(start) + offset - index - mark.length;
    if (at >= Number(start) && at < Number(end)) return at;
  }
  return undefined;
}
