// Unrolls short loops that call nothing. They cannot see the clock, so several turns are charged at once.
import type { AnyNode, ForStatement } from 'acorn';
import { findNodeAt } from 'acorn-walk';
import { HOOK_PREFIX } from './metered-script';
import { isLoop, makesValue } from './syntax';

/** A turn of a loop costs V8 as much as a short body, because it checks each array and field afresh. */
export const UNROLLED_TURNS = 8;
const MOST_UNROLLED_CYCLES = 80;

const COPY = `${HOOK_PREFIX}copy`;
const COPY_MARK = new RegExp(`/\\*${COPY.replace('$', '\\$')} (\\d+) (\\d+)\\*/`, 'g');

/** Code that stands for a part of the script. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Whether any node inside this one passes a test. */
function contains(root: AnyNode, test: (node: AnyNode) => boolean): boolean {
  return (
    findNodeAt(root, undefined, undefined, (_, node) => node !== root && test(node as AnyNode)) !== undefined
  );
}

const OBSTACLE =
  /^(If|Switch|Try|Break|Continue|Return)Statement$|^(Call|New|Yield|TaggedTemplate)Expression$/;

/** Whether a loop is a short `for` over arrays with one path through its body, which makes and calls nothing. */
export function isWorthUnrolling(loop: AnyNode, cycles: number): loop is ForStatement {
  if (loop.type !== 'ForStatement' || !loop.test || !loop.update || cycles > MOST_UNROLLED_CYCLES)
    return false;
  return (
    !contains(loop, (node) => OBSTACLE.test(node.type) || isLoop(node) || makesValue(node)) &&
    contains(loop.body, (node) => node.type === 'MemberExpression' && node.computed)
  );
}

/** The text of the turns that run before the loop's own body. `refund` writes the code for turns that do not run. */
export function unrolledTurns(
  { test, update, body }: ForStatement,
  source: string,
  replacements: readonly Replacement[],
  refund: (turns: number) => string,
): string {
  const marked = (start: number, end: number, code = source.slice(start, end)): string =>
    `/*${COPY} ${start} ${end}*/${code}`;
  const copy = ({ start, end }: AnyNode): string => {
    const within = replacements.filter((each) => each.start >= start && each.end <= end);
    const starts = [start, ...within.map((each) => each.end)];
    return (
      within
        .map((each, i) => marked(starts[i], each.start) + marked(each.start, each.end, each.text))
        .join('') + marked(starts.at(-1)!, end)
    );
  };
  let text = '';
  for (let left = UNROLLED_TURNS - 1; left > 0; left--)
    text += `{${copy(body)}}(${copy(update!)});if(!(${copy(test!)})){${refund(left)};break}`;
  return text;
}

/** If an offset of metered code lies in an unrolled copy, the offset in the script of what was copied. */
export function originOfCopy(code: string, offset: number): number | undefined {
  for (const { 0: mark, 1: start, 2: end, index } of code.matchAll(COPY_MARK)) {
    const at = Number(start) + offset - index - mark.length;
    if (at >= Number(start) && at < Number(end)) return at;
  }
  return undefined;
}
