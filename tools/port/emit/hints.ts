// Names for what has none: they come from what a variable is given, from where it is passed, and from its type.
import type { JavaField, JavaMethod } from '#jvm/link/members';
import { forEachFlow, sourceOf } from '../analysis/flows';
import type { Program } from '../program';
import {
  type Expression,
  type Routine,
  TIME,
  type Variable,
  forEachExpression,
  forEachStatement,
} from '../tree';
import { capitalised, decapitalised, identifier, isShort } from './identifiers';

const BY_TYPE: Readonly<Record<string, string>> = {
  I: 'value',
  B: 'value',
  S: 'value',
  J: 'value',
  F: 'value',
  D: 'value',
  Z: 'flag',
  C: 'letter',
  [TIME]: 'time',
  '[B': 'bytes',
  '[C': 'letters',
  '[Z': 'flags',
  'Ljava/lang/String;': 'text',
  'Ljava/lang/Object;': 'item',
  'Ljava/lang/Class;': 'type',
  'Ljava/lang/StringBuffer;': 'buffer',
  'Ljava/util/Vector;': 'list',
  'Ljava/util/Hashtable;': 'table',
  'Ljavax/microedition/lcdui/Graphics;': 'g',
  'Ljavax/microedition/rms/RecordStore;': 'store',
};
const BY_CALL = new Map([
  ['currentTimeMillis', 'time'],
  ['getGameAction', 'action'],
  ['indexOf', 'index'],
  ['lastIndexOf', 'index'],
  ['size', 'size'],
  ['length', 'length'],
  ['stringWidth', 'width'],
]);
const SPREAD_ROUNDS = 3;
/** What a method does, by a class of the API that it calls. */
const VERBS: readonly (readonly [RegExp, string])[] = [
  [/RecordStore\.(add|set)Record|DataOutputStream\.write/, 'save'],
  [/RecordStore\.getRecord|getResourceAsStream|Image\.createImage|DataInputStream\.read/, 'load'],
  [/Graphics\.(draw|fill)/, 'draw'],
  [/(Player|Sound|AudioClip|Melody)\.(start|play)|playTone/, 'play'],
  [/Display\.setCurrent/, 'show'],
  [/Thread\.sleep/, 'sleep'],
  [/Random\.next/, 'random'],
];

export function nameOfType(type: string, classNameOf: (type: string) => string | undefined): string {
  if (type in BY_TYPE) return BY_TYPE[type];
  if (type.startsWith('[[')) return 'grid';
  if (type.startsWith('[')) return `${nameOfType(type.slice(1), classNameOf)}s`;
  const name = classNameOf(type) ?? 'item';
  return /Exception$|Error$|^Throwable$/.test(name)
    ? 'error'
    : /(In|Out)putStream$/.test(name)
      ? decapitalised(name.replace(/.*(In|Out)putStream$/, '$1put'))
      : decapitalised(name);
}

function nameOfValue(value: Expression): string | undefined {
  if (value.kind === 'length') return 'length';
  if (value.kind === 'cast') return nameOfValue(value.operands[0]);
  if (value.kind !== 'call' || !value.method.isApi) return undefined;
  const [first] = value.operands;
  const label =
    first?.kind === 'constant' && typeof first.value === 'string'
      ? first.value.replace(/^.*\/|\.\w+$/g, '').toLowerCase()
      : '';
  const kind = /(Image)\.createImage|(Command|Form|List|Alert|TextField)\.<init>/
    .exec(value.method.qualifiedName)
    ?.slice(1)
    .join('');
  if (kind && /^[a-z][\w ]{0,20}$/.test(label))
    return label.replace(/[ _]+(\w?)/g, (_, letter: string) => letter.toUpperCase()) + kind;
  return (
    BY_CALL.get(value.method.name) ??
    (/^get[A-Z]/.test(value.method.name) && !/Instance|Stream/.test(value.method.name)
      ? decapitalised(value.method.name.slice(3))
      : undefined)
  );
}

/** The name that the use of each variable, field and parameter suggests. */
export function hintsIn(
  program: Program,
  firstValues: ReadonlyMap<JavaField, Expression>,
  isObfuscated: boolean,
): Map<Variable, string> {
  const hints = new Map<Variable, string>();
  const suggest = (part: Expression, name: string | undefined): void => {
    const variable = part.kind === 'call' ? undefined : sourceOf(program, part);
    if (variable && name && !hints.has(variable)) hints.set(variable, identifier(name, 'value'));
  };
  for (const [field, value] of firstValues)
    suggest({ kind: 'field', type: value.type, operands: [], field }, nameOfValue(value));
  const routines = [...program.routines.values()];
  for (const { method, parameters, body } of routines) {
    const { api } = program.familyOf(method);
    const declared = api && program.api.overloadOf(api)?.parameters;
    parameters.forEach((parameter, at) => declared?.[at] && hints.set(parameter, declared[at].name));
    forEachExpression(
      body,
      ({ kind, operands }) => kind === 'assign' && suggest(operands[0], nameOfValue(operands[1])),
    );
  }
  for (const { body } of routines) {
    forEachExpression(body, (part) => {
      const declared =
        part.kind === 'call' && part.method.isApi && !part.method.owner.name.startsWith('java/')
          ? program.api.overloadOf(part.method)
          : undefined;
      const values =
        part.kind === 'call'
          ? part.operands.slice(part.operands.length - part.method.signature.parameters.length)
          : [];
      values.forEach(
        (value, at) => value.type.length === 1 && suggest(value, declared?.parameters[at]?.name),
      );
    });
  }
  if (!isObfuscated)
    for (const { body } of routines) forEachExpression(body, (part) => noteOwnName(program, part, hints));
  spread(program, hints);
  for (const { body } of routines) suggestRoles(body, suggest);
  spread(program, hints);
  return hints;
}

/** A field or a getter with a name of its own lends it to the variables that it meets. */
function noteOwnName(program: Program, part: Expression, hints: Map<Variable, string>): void {
  const name =
    part.kind === 'field'
      ? part.field.info.name
      : part.kind === 'call'
        ? /^get([A-Z].*)/.exec(part.method.name)?.[1]
        : undefined;
  const variable = sourceOf(program, part);
  if (variable && name && /\p{Ll}/u.test(name) && (!isShort(name) || /^[xy]$/i.test(name)))
    hints.set(
      variable,
      decapitalised(identifier(name.replace(/^this\$\d+$/, 'outer').replace(/^(m?_|val\$)/, ''), 'value')),
    );
}

/** What is a copy of something named, or is copied into it, takes its name, unless two names compete. */
function spread(program: Program, hints: Map<Variable, string>): void {
  const neighbours = new Map<Variable, Variable[]>();
  const link = (a: Variable, b: Variable): unknown => neighbours.get(a)?.push(b) ?? neighbours.set(a, [b]);
  for (const routine of program.routines.values()) {
    forEachFlow(program, routine, (into, value) => {
      const source = sourceOf(program, value);
      if (source?.type !== into.type) return;
      link(into, source);
      link(source, into);
    });
  }
  for (let round = 0; round < SPREAD_ROUNDS; round++) {
    const found = [...neighbours].flatMap(([variable, others]) => {
      const names = new Set(others.flatMap((each) => hints.get(each) ?? []));
      return names.size === 1 && !hints.has(variable) ? [[variable, [...names][0]] as const] : [];
    });
    for (const [variable, name] of found) hints.set(variable, name);
  }
}

/** Names for numbers by what is done with them. */
function suggestRoles(body: Routine['body'], suggest: (part: Expression, name: string) => void): void {
  forEachStatement(body, ({ kind, expression, update }) => {
    if (kind === 'switch') suggest(expression!, expression!.kind === 'field' ? 'state' : 'kind');
    if (update && expression?.kind === 'compare' && expression.condition === 'lt')
      suggest(expression.operands[1], 'count');
  });
  forEachExpression(body, ({ kind, operands }) => {
    if (kind === 'element')
      suggest(operands[1].kind === 'postfix' ? operands[1].operands[0] : operands[1], 'index');
    if (kind === 'newArray') for (const length of operands) suggest(length, 'count');
  });
}

/** A verb for a method, or for an accessor its whole name. */
export function verbOf(
  { method, body, parameters }: Routine,
  fieldNameOf: (part: Expression) => string | undefined,
): { verb: string; isWhole: boolean } {
  const [only] = body.length === 1 ? body : [];
  const got =
    only?.kind === 'return' && parameters.length === 0 && only.expression
      ? fieldNameOf(only.expression)
      : undefined;
  const set =
    only?.expression?.kind === 'assign' && parameters.length === 1
      ? fieldNameOf(only.expression.operands[0])
      : undefined;
  if (got ?? set) return { verb: `${got ? 'get' : 'set'}${capitalised((got ?? set)!)}`, isWhole: true };
  const called: JavaMethod[] = [];
  forEachExpression(body, (part) => part.kind === 'call' && part.method.isApi && called.push(part.method));
  const { result, parameters: types } = method.signature;
  const byCall = types.some((type) => type.endsWith('/Graphics;'))
    ? 'draw'
    : VERBS.find(([pattern]) => called.some(({ qualifiedName }) => pattern.test(qualifiedName)))?.[1];
  return {
    verb:
      byCall ?? (result === 'V' ? 'do' : result === 'Z' ? 'check' : result.length === 1 ? 'compute' : 'get'),
    isWhole: false,
  };
}
