// The expressions of `//#if`, as NetBeans and Antenna define them.

/** The preprocessor's symbols. One that is defined with no value holds ''. */
export type Symbols = Map<string, string>;

type Value = string | boolean | undefined;

const TOKEN = /"[^"]*"|&&|\|\||[=!<>]=|[\w$.\\/-]+(?::defined)?|\S/g;
const MAX_NESTING = 100;

const isNumber = (text: string): boolean => /^-?\d+(\.\d+)?$/.test(text);
const isTrue = (value: Value): boolean => value !== undefined && value !== false && value !== 'false';
const wordsOf = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

function order(left: string, right: string): number {
  if (isNumber(left) && isNumber(right)) return Number(left) - Number(right);
  return left < right ? -1 : left > right ? 1 : 0;
}

const COMPARISONS = new Map<string, (left: string, right: string) => boolean>([
  ['==', (left, right) => order(left, right) === 0],
  ['!=', (left, right) => order(left, right) !== 0],
  ['<', (left, right) => order(left, right) < 0],
  ['<=', (left, right) => order(left, right) <= 0],
  ['>', (left, right) => order(left, right) > 0],
  ['>=', (left, right) => order(left, right) >= 0],
  ['@', (left, right) => wordsOf(left).every((word) => wordsOf(right).includes(word))],
]);

/** From the loosest to the tightest. */
const CONNECTIVES: readonly (readonly [string, (left: boolean, right: boolean) => boolean])[] = [
  ['||', (left, right) => left || right],
  ['^', (left, right) => left !== right],
  ['&&', (left, right) => left && right],
];

/** Whether a condition holds. It throws a SyntaxError for one that cannot be read. */
export function holds(condition: string, symbols: Symbols): boolean {
  const tokens = [...(condition.match(TOKEN) ?? [])].reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  const fail = (): never => {
    throw new SyntaxError(`the condition "${condition}" cannot be read`);
  };

  function operand(depth: number): Value {
    const token = tokens.pop() ?? fail();
    if (depth > MAX_NESTING) fail();
    if (token === '!') return !isTrue(operand(depth + 1));
    if (token === '(') return closed(connection(0, depth + 1));
    if (token === 'defined' && take('(')) return closed(symbols.has(tokens.pop() ?? fail()));
    if (token.endsWith(':defined')) return symbols.has(token.slice(0, -':defined'.length));
    if (token.length > 1 && token.startsWith('"')) return token.slice(1, -1);
    if (isNumber(token) || token === 'true' || token === 'false') return token;
    return /^[\w$]/.test(token) ? symbols.get(token) : fail();
  }

  function closed(value: Value): Value {
    return take(')') ? value : fail();
  }

  function comparison(depth: number): Value {
    const left = operand(depth);
    const operator = tokens.at(-1) ?? '';
    const compare = COMPARISONS.get(operator);
    if (compare === undefined) return left;
    tokens.pop();
    const right = operand(depth);
    return left === undefined || right === undefined ? operator === '!=' : compare(`${left}`, `${right}`);
  }

  function connection(level: number, depth: number): Value {
    if (level === CONNECTIVES.length) return comparison(depth);
    const [operator, connect] = CONNECTIVES[level];
    let value = connection(level + 1, depth);
    while (take(operator)) value = connect(isTrue(value), isTrue(connection(level + 1, depth)));
    return value;
  }

  const value = connection(0, 0);
  return tokens.length > 0 ? fail() : isTrue(value);
}
