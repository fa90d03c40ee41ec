// Constants, under the API's names where their use shows what they are.
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaMethod } from '#jvm/link/members';
import { TIME } from '../tree';
import { quoted } from './identifiers';
import type { SourceFile } from './source-file';

const UI = 'javax/microedition/lcdui/';

/** Some of a class's constants. Flags may be combined. */
export type ConstantSet = readonly [className: string, names: RegExp, areFlags?: boolean];

export const GAME_ACTIONS: ConstantSet = [`${UI}Canvas`, /^(UP|DOWN|LEFT|RIGHT|FIRE|GAME_.)$/];
export const KEY_CODES: ConstantSet = [`${UI}Canvas`, /^KEY_/];
export const KEY_STATES: ConstantSet = [`${UI}game/GameCanvas`, /_PRESSED$/, true];

/** By the class of a method, and the name of a parameter. */
const BY_PARAMETER: readonly (readonly [RegExp, ConstantSet])[] = [
  [/ anchor$/, [`${UI}Graphics`, /^(TOP|BOTTOM|BASELINE|VCENTER|LEFT|RIGHT|HCENTER)$/, true]],
  [/lcdui.* transform$/, [`${UI}game/Sprite`, /^TRANS_/]],
  [/Font face$/, [`${UI}Font`, /^FACE_/]],
  [/Font style$/, [`${UI}Font`, /^STYLE_/, true]],
  [/Font size$/, [`${UI}Font`, /^SIZE_/]],
  [/Graphics style$/, [`${UI}Graphics`, /^(SOLID|DOTTED)$/]],
  [/Command \w*[tT]ype$/, [`${UI}Command`, /./]],
  [/(List|ChoiceGroup) \w*[tT]ype$/, [`${UI}Choice`, /^(EXCLUSIVE|MULTIPLE|IMPLICIT|POPUP)$/]],
  [
    /Text(Field|Box) constraints$/,
    [`${UI}TextField`, /^(ANY|EMAILADDR|NUMERIC|PHONENUMBER|URL|DECIMAL|PASSWORD|UNEDITABLE)$/],
  ],
  [/Alert (time|timeout)$/, [`${UI}Alert`, /^FOREVER$/]],
  [
    /Calendar field$/,
    ['java/util/Calendar', /^(YEAR|MONTH|DAY_OF_\w+|HOUR\w*|MINUTE|SECOND|MILLISECOND|AM_PM)$/],
  ],
  [/Connector mode$/, ['javax/microedition/io/Connector', /^(READ|WRITE|READ_WRITE)$/]],
  [/Canvas gameAction$/, GAME_ACTIONS],
];

export function constantsFor({ owner }: JavaMethod, parameter: string): ConstantSet | undefined {
  return BY_PARAMETER.find(([pattern]) => pattern.test(`${owner.name} ${parameter}`))?.[1];
}

/** Such as `Graphics.TOP | Graphics.LEFT` for 20. Undefined if the set has no such value. */
export function namedConstant(
  file: SourceFile,
  [className, pattern, areFlags]: ConstantSet,
  value: number,
): string | undefined {
  const type: JavaClass | undefined = file.analyses.program.classOf(`L${className};`);
  const constants = (type?.api?.members ?? [])
    .filter(({ kind, name, rest }) => kind === 'field' && rest.startsWith('=') && pattern.test(name))
    .map(({ name, rest }) => [name, Number(rest.slice(1))] as const);
  const exact = constants.find(([, each]) => each === value);
  const isVertical = ([name]: (typeof constants)[number]): number =>
    Number(/TOP|BOTTOM|BASE|VCENTER/.test(name));
  const parts = exact
    ? [exact]
    : areFlags
      ? [...new Map(constants).entries()]
          .filter(([, each]) => (each & value) !== 0)
          .sort((a, b) => isVertical(b) - isVertical(a))
      : [];
  if (parts.length === 0 || parts.reduce((all, [, each]) => all | each, 0) !== value) return undefined;
  return `(${parts.map(([name]) => `${file.className(type!, true)}.${name}`).join(' | ')})`;
}

export function hexadecimal(value: number, digits = 0): string {
  const text = `0x${(value >>> 0).toString(16).padStart(digits, '0')}`;
  return value < 0 ? `(${text} | 0)` : text;
}

/** The shortest decimal that rounds to a `float`. */
function floatLiteral(value: number): string {
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    .map((count) => Number(value.toPrecision(count)))
    .find((each) => Math.fround(each) === value);
  return digits === value || digits === undefined ? `${value}` : `Math.fround(${digits})`;
}

export function literal(value: number | bigint | string, type: string): string {
  if (typeof value === 'string') return quoted(value);
  // TypeScript refuses a comparison with the bare name.
  if (Number.isNaN(value)) return 'Number.NaN';
  // Most likely a colour.
  if (type === 'I' && value > 0xffff && value <= 0xffffff && Number(value) % 100 !== 0)
    return hexadecimal(Number(value), 6);
  const text =
    typeof value === 'bigint'
      ? `${value}${type === TIME ? '' : 'n'}`
      : Object.is(value, -0)
        ? '-0'
        : type === 'F' && Number.isFinite(value)
          ? floatLiteral(value)
          : `${value}`;
  return text.startsWith('-') ? `(${text})` : text;
}
