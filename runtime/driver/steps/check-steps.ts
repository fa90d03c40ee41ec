import { closest, distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { KEY_NAMES } from '#kernel/profile';
import { API_STEPS } from './api-steps';
import { BARE_VERBS, type Checked, type Step, VERBS, type Verb, repeatCount } from './steps';
import { millisecondsOf } from './units';

type Path = readonly (string | number)[];

/** `repeat` inside `repeat`, this deep at most. */
const MAX_NESTING = 20;
const STEP_NAMES = [...Object.keys(VERBS), ...Object.keys(BARE_VERBS), 'repeat'];
const KEY_ALIASES: Record<string, string> = { '*': 'STAR', '#': 'POUND' };

/** Something wrong at a place in a document. Whoever read the document knows the file and the line. */
export class DocumentError extends Error {
  constructor(
    readonly path: Path,
    message: string,
  ) {
    super(message);
  }
}

/** Such as ` Did you mean "press"?`. */
export function suggestion(given: string, names: readonly string[]): string {
  const lower = names.map((name) => name.toLowerCase());
  const nearest = closest(given.toLowerCase(), lower);
  const near = distance(given.toLowerCase(), nearest) <= Math.max(2, given.length / 2);
  const name = names[lower.indexOf(nearest)];
  return near ? ` Did you mean "${name}"?` : ` The choices are ${names.join(', ')}.`;
}

/** Checks a value against a schema, and words the first fault for the person who typed it. */
export function check<S extends v.GenericSchema>(schema: S, value: unknown, path: Path): v.InferOutput<S> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const { issue, inner } = likeliest(result.issues);
  const at = [...path, ...inner];
  const name = at.findLast((part) => typeof part === 'string');
  if (issue.type === 'strict_object' && issue.expected === 'never') {
    throw new DocumentError(at, `unknown key "${name}".${suggestion(String(name), keysOf(schema))}`);
  }
  if (issue.type === 'strict_object' && issue.received === 'undefined') {
    throw new DocumentError(at.slice(0, -1), `"${name}" is missing`);
  }
  const problem = issue.message
    .replace(/^Invalid \w+: Expected/, 'expected')
    .replace(/ but received .*/s, '');
  const given = issue.input;
  const hint =
    problem.startsWith('expected a key') && typeof given === 'string' ? suggestion(given, KEY_NAMES) : '';
  const shown = given == null ? 'nothing' : JSON.stringify(given).slice(0, 80);
  throw new DocumentError(at, `${name ?? 'the document'}: ${problem}, but it is ${shown}.${hint}`);
}

/** Of a union's faults, the one that got deepest is the branch that was meant. A typo explains a missing key. */
function likeliest(issues: readonly v.BaseIssue<unknown>[]): { issue: v.BaseIssue<unknown>; inner: Path } {
  const issue = issues.find((each) => each.expected === 'never') ?? issues[0];
  const inner = issue.path?.map(({ key }) => key as string | number) ?? [];
  const deeper = issue.issues?.filter((each) => each.path !== undefined) ?? [];
  if (deeper.length === 0) return { issue, inner };
  const found = likeliest(deeper);
  return { issue: found.issue, inner: [...inner, ...found.inner] };
}

/** The keys of every object in a schema. */
function keysOf(schema: unknown): string[] {
  const { entries = {}, options = [], wrapped, value, item } = schema as Record<string, never>;
  const inner = [...Object.values(entries), ...options, wrapped, value, item];
  return [
    ...new Set([
      ...Object.keys(entries),
      ...inner.filter((each) => typeof each === 'object').flatMap(keysOf),
    ]),
  ];
}

/** People type `fire` and `*` as well as `FIRE` and `STAR`. */
function withKeyNames(value: unknown): unknown {
  if (typeof value === 'string') return KEY_ALIASES[value] ?? value.toUpperCase();
  if (Array.isArray(value)) return value.map(withKeyNames);
  return typeof value === 'object' && value !== null && 'key' in value
    ? { ...value, key: withKeyNames(value.key) }
    : value;
}

export function checkSteps(written: unknown, path: Path = []): Step[] {
  if (!Array.isArray(written))
    throw new DocumentError(path, 'steps must be a list, such as [{wait: 2s}, {press: FIRE}]');
  if (path.length > MAX_NESTING * 3)
    throw new DocumentError(path, `repeat may be nested ${MAX_NESTING} deep`);
  return written.map((step, index) => checkStep(step, [...path, index]));
}

/** The steps of a list, with those inside each `repeat` once. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => (step.verb === 'repeat' ? allSteps(step.value.steps) : [step]));
}

/** The files that steps read, as they are written in them. */
export function filesReadBy(steps: readonly Step[]): string[] {
  return allSteps(steps).flatMap(({ verb, value }) => {
    if (typeof value === 'string') return verb === 'seeImage' || API_STEPS[verb]?.takesImage ? [value] : [];
    return typeof value === 'object' && 'file' in value && typeof value.file === 'string' ? [value.file] : [];
  });
}

function checkStep(written: unknown, path: Path): Step {
  if (written == null) throw new DocumentError(path, 'this step is empty');
  const entries =
    typeof written === 'object' ? Object.entries(written) : [[String(written as string | number), undefined]];
  const [[verb, value] = [''], second] = entries as [string, unknown][];
  const at = typeof written === 'object' ? [...path, verb] : path;
  if (!STEP_NAMES.includes(verb)) {
    const glued = /^(\w+)[:\s]\s*(\S.*)/.exec(verb);
    const hint =
      glued && STEP_NAMES.includes(glued[1])
        ? ` Write it as "${glued[1]}: ${glued[2]}".`
        : suggestion(verb, STEP_NAMES);
    throw new DocumentError(at, `unknown step "${verb}".${hint}`);
  }
  if (second !== undefined) {
    const advice = STEP_NAMES.includes(second[0])
      ? `Begin "${second[0]}" with a dash.`
      : `Indent "${second[0]}" under "${verb}".`;
    throw new DocumentError(
      [...path, second[0]],
      `a step has one name, but this has "${verb}" and "${second[0]}". ${advice}`,
    );
  }
  if (Object.hasOwn(BARE_VERBS, verb)) {
    if (value != null && value !== true) throw new DocumentError(at, `${verb} takes no value`);
    return { verb, path } as Step;
  }
  if (verb === 'repeat') {
    const { times, steps } = check(v.strictObject({ times: repeatCount, steps: v.unknown() }), value, at);
    return { verb, value: { times, steps: checkSteps(steps, [...at, 'steps']) }, path };
  }
  const given = ['press', 'hold', 'down', 'up'].includes(verb) ? withKeyNames(value) : value;
  const step = { verb, value: check(VERBS[verb as Verb], given, at), path } as Step;
  if (step.verb === 'budget') checkBudget(step.value, at);
  if (step.verb === 'reply') checkReply(step.value, at);
  return step;
}

/** A budget that cannot fail is a slip. */
function checkBudget({ fps, heap, store, for: span }: Checked<'budget'>, at: Path): void {
  if ((fps ?? heap ?? store) === undefined) throw new DocumentError(at, 'a budget needs fps, heap or store');
  if (fps !== undefined && span !== undefined && fps * millisecondsOf(span) < 1000) {
    throw new DocumentError(at, `${span} is too short to tell ${fps} frames a second from none`);
  }
}

/** A part of a reply that its kind of connection never looks at is a slip. */
function checkReply({ url, conversation, body, whenSent, method }: Checked<'reply'>, at: Path): void {
  if (conversation !== undefined && /^(https?|datagram):/i.test(url))
    throw new DocumentError(at, 'a conversation is for a socket:// or ssl:// URL');
  if (conversation !== undefined && body !== undefined)
    throw new DocumentError(at, 'a reply has a body or a conversation, not both');
  if ((whenSent ?? method) !== undefined && /^(socket|ssl):/i.test(url))
    throw new DocumentError(
      at,
      'a socket has no method, and has sent nothing when it opens. Use a conversation with "expect".',
    );
}
