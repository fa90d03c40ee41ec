// What the text of a loop's body shows about how its variables change.
import { lineMark } from './block-writer';
import type { Block } from './blocks';
import { literal } from './operands';

const ASSIGNED = /(?<![.\w])(\w+)=(?!=)/g;
const COMPARISON = /^(i\d+)([<>]=?)(.+)$/;
const OPPOSITES: Record<string, string> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
/** Statements that only copy variables and read the lengths of arrays. */
const COPIES = /^(?:\n\/\*[\d :]+\*\/|t\d+=\w+(?:\.length(?:\|0|>>1))?;)*$/;
const LOCAL = /\b[ixajyb]\d+\b/g;
const SUM_OF_THREE = /(?<!\w)\(\((\w+)([+-]\w+)\|0\)([+-]\w+)\|0\)/g;

/** The head of a loop that steps a variable towards a bound which does not change. */
export interface Count {
  /** The head's branch, and what stands for it in a turn that is known to stay in the loop. */
  readonly branch: string;
  readonly passed: string;
  /** The statements that load the bound. */
  readonly setUp: string;
  /** The test that this many turns will all pass the head. */
  allows(turns: number): string;
}

export function assignedIn(text: string): string[] {
  return Array.from(text.matchAll(ASSIGNED), ([, name]) => name);
}

/** `setUp` is the head's statements and `body` those of the whole loop, which has one path. */
export function countOf(head: Block, blocks: ReadonlySet<Block>, setUp: string, body: string): Count | null {
  const { exit } = head;
  if (exit.kind !== 'branch' || !COPIES.test(setUp)) return null;
  const [, counter, written, bound] = COMPARISON.exec(exit.test) ?? [];
  if (counter === undefined) return null;
  const assigned = assignedIn(body);
  if (assigned.filter((name) => name === counter).length !== 1) return null;
  if (`${setUp} ${bound}`.match(LOCAL)?.some((name) => assigned.includes(name))) return null;
  const increment = new RegExp(`\\b${counter}=\\(?${counter}([+-])\\(?(-?\\d+)\\)?\\|0\\)?;`).exec(body);
  if (increment === null) return null;
  const step = Number(increment[2]) * (increment[1] === '-' ? -1 : 1);
  const stays = blocks.has(exit.taken);
  const relation = stays ? written : OPPOSITES[written];
  if (Math.sign(step) !== (relation[0] === '<' ? 1 : -1)) return null;
  return {
    branch: `if(${exit.test}){`,
    passed: `if(${stays}){`,
    setUp: lineMark(head.line) + setUp,
    // The sum is not cut to 32 bits, so a counter that would wrap round fails the test.
    allows: (turns) => `${counter}+${literal((turns - 1) * step)}${relation}${bound}`,
  };
}

/** Adds up the terms of sums that do not change before the loop. Gives those statements, and the new body. */
export function hoistSums(body: string): [string, string] {
  const assigned = new Set(assignedIn(body));
  const names = new Map<string, string>();
  const regroup = (sum: string, first: string, second: string, third: string): string => {
    const terms = [`+${first}`, second, third];
    const moving = terms.filter((term) => assigned.has(term.slice(1)));
    if (moving.length !== 1 || moving[0][0] === '-') return sum;
    const fixed = `0${terms.filter((term) => term !== moving[0]).join('')}|0`;
    if (!names.has(fixed)) names.set(fixed, `q${names.size}`);
    return `(${moving[0].slice(1)}+${names.get(fixed)}|0)`;
  };
  let text = body;
  for (let before = ''; before !== text;) text = (before = text).replace(SUM_OF_THREE, regroup);
  return [Array.from(names, ([code, name]) => `var ${name}=${code};`).join(''), text];
}
