import * as v from 'valibot';
import { OPTIONAL_APIS } from '#api/registry';
import { InputError, KEY_NAMES, QUIRKS, type Profile } from '#kernel';
import { DEVICES, deviceById } from './index';

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const described = <T extends v.GenericSchema>(text: string, schema: T) => v.pipe(schema, v.description(text));

const size = { width: whole(64, 2048), height: whole(64, 2048) };
const fontHeight = whole(6, 64);
const bytes = whole(1024, 2 ** 30);
const keyCode = v.optional(whole(-(2 ** 31), 2 ** 31 - 1));
const speed = whole(1000, 1e10);
const colour = v.optional(v.pipe(v.string(), v.regex(/^#[\da-fA-F]{6}$/, 'Give a colour such as #c0c0c0')));
const namedKeys = KEY_NAMES.slice(KEY_NAMES.indexOf('UP'));

const fields = {
  id: described(
    'Names the handset in reports and in the folders of screenshots.',
    v.pipe(
      v.string(),
      v.regex(
        /^[a-z0-9][a-z0-9-]{0,63}(\+[a-z0-9_-]{1,180})?$/,
        'Use lower-case letters, digits and hyphens',
      ),
    ),
  ),
  name: v.pipe(v.string(), v.nonEmpty()),
  maker: v.optional(v.string()),
  models: v.optional(
    described(
      "The maker's models for which it is the nearest handset, with spaces between them.",
      v.string(),
    ),
  ),
  prior: v.optional(described('The points with which it starts when a handset is chosen.', v.number())),
  screen: described(
    'The panel. bits is the colour depth; tint is what white looks like on a one-bit panel, as a number.',
    v.strictObject({ ...size, bits: v.picklist([1, 12, 16, 18, 24]), tint: v.optional(whole(0, 0xffffff)) }),
  ),
  canvas: described('The size of a Canvas.', v.strictObject({ ...size, height: whole(32, 2048) })),
  fullScreen: described('The size of a Canvas in full-screen mode.', v.strictObject(size)),
  fonts: described(
    'Line heights in pixels.',
    v.strictObject({ small: fontHeight, medium: fontHeight, large: fontHeight }),
  ),
  pointer: v.boolean(),
  keypad: v.picklist(['phone', 'qwerty', 'pda']),
  keys: described(
    "Key codes. The digits, star and pound always have MIDP's.",
    v.strictObject(Object.fromEntries(namedKeys.map((name) => [name, keyCode]))),
  ),
  gameKeys: described('The keys of GAME_A to GAME_D.', v.pipe(v.array(v.picklist(KEY_NAMES)), v.length(4))),
  cldc: v.picklist(['1.0', '1.1']),
  midp: v.picklist(['1.0', '2.0']),
  apis: described(
    'The optional APIs that midlets find.',
    v.array(v.picklist(OPTIONAL_APIS.map(({ id }) => id))),
  ),
  properties: described('What System.getProperty gives.', v.record(v.string(), v.string())),
  limits: described(
    'In bytes: the heap, one record store, and the JAR where there is a fixed limit.',
    v.strictObject({ heap: bytes, store: bytes, jar: v.optional(bytes) }),
  ),
  cpu: described(
    'A cycle is the time of one bytecode.',
    v.strictObject({
      bytecodesPerSecond: speed,
      cyclesPerDrawCall: whole(0, 1e6),
      pixelsPerCycle: v.pipe(v.number(), v.minValue(0.01)),
      cyclesPerVertex: v.optional(whole(0, 1e6)),
      cyclesPerTriangle: v.optional(whole(0, 1e6)),
      cyclesPer3dPixel: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1000))),
    }),
  ),
  growth: v.optional(
    described(
      'How far the heap, a record store and the speed grow when a midlet needs more.',
      v.strictObject({
        heap: bytes,
        store: bytes,
        boost: v.optional(v.strictObject({ afterMs: whole(1, 1e6), bytecodesPerSecond: speed })),
      }),
    ),
  ),
  quirks: described(
    'Where the handset departs from the specification.',
    v.array(v.picklist([...QUIRKS, ...OPTIONAL_APIS.flatMap(({ quirks = [] }) => quirks)])),
  ),
  estimates: described('The fields whose figures are estimates.', v.array(v.string())),
  body: v.optional(
    described(
      'How the player draws the handset: its shape, and the colours of its case, face and keys.',
      v.strictObject({
        form: v.optional(v.picklist(['bar', 'flip', 'slider', 'slate'])),
        corners: v.optional(v.picklist(['square', 'round', 'oval'])),
        colour,
        face: colour,
        keys: colour,
        antenna: v.optional(v.boolean()),
      }),
    ),
  ),
};

const complete = v.strictObject({ $schema: v.optional(v.string()), ...fields });

const derived = v.strictObject({
  ...v.partial(complete).entries,
  id: fields.id,
  extends: described(
    'The built-in handset that gives whatever this file leaves out.',
    v.picklist(DEVICES.map(({ id }) => id)),
  ),
  screen: v.optional(v.partial(v.strictObject(fields.screen.entries))),
  fonts: v.optional(v.partial(v.strictObject(fields.fonts.entries))),
  limits: v.optional(v.partial(v.strictObject(fields.limits.entries))),
  cpu: v.optional(v.partial(v.strictObject(fields.cpu.entries))),
});

/** What a profile file may hold. `schema.json` is generated from it. */
export const profileFileSchema = v.union([complete, derived]);

function checked<T extends v.GenericSchema>(schema: T, data: unknown, fileName: string): v.InferOutput<T> {
  const { success, output, issues } = v.safeParse(schema, data);
  if (success) return output;
  // A misspelt field is both unknown and missing, and the first of these is the better clue.
  const issue = issues.find(({ expected }) => expected === 'never') ?? issues[0];
  const field = v.getDotPath(issue);
  if (field === null) throw new InputError(`${fileName}: a profile is one JSON object`);
  if (issue.expected === 'never') throw new InputError(`${fileName}: ${field} is not a field of a profile`);
  if (issue.received === 'undefined') throw new InputError(`${fileName}: ${field} is missing`);
  throw new InputError(`${fileName}: ${field}: ${issue.message}`);
}

/** A new screen keeps the bars of the handset that it extends. */
function extend({ extends: id, ...own }: v.InferOutput<typeof derived>): unknown {
  const base = deviceById(id)!;
  const screen = { ...base.screen, ...own.screen };
  const resized = ({ width, height }: Profile['canvas']): Profile['canvas'] => ({
    width: width + screen.width - base.screen.width,
    height: height + screen.height - base.screen.height,
  });
  return {
    ...base,
    name: own.id,
    canvas: resized(base.canvas),
    fullScreen: resized(base.fullScreen),
    ...own,
    screen,
    fonts: { ...base.fonts, ...own.fonts },
    keys: { ...base.keys, ...own.keys },
    properties: { ...base.properties, ...own.properties },
    limits: { ...base.limits, ...own.limits },
    cpu: { ...base.cpu, ...own.cpu },
    body: { ...base.body, ...own.body },
  };
}

function parseJson(text: string, fileName: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause, position] = (error as Error).message.replace(/\s+/g, ' ').split(/ in JSON at position /);
    const line = position === undefined ? '' : `:${text.slice(0, parseInt(position)).split('\n').length}`;
    throw new InputError(`${fileName}${line}: not valid JSON: ${cause}`);
  }
}

/** Reads a user's own profile. */
export function parseProfile(text: string, fileName: string): Profile {
  const data = parseJson(text, fileName);
  const isDerived = typeof data === 'object' && data !== null && 'extends' in data;
  const filled = isDerived ? extend(checked(derived, data, fileName)) : data;
  const { $schema: _, ...profile } = checked(complete, filled, fileName);
  for (const area of ['canvas', 'fullScreen'] as const) {
    if (profile[area].width > profile.screen.width || profile[area].height > profile.screen.height) {
      throw new InputError(`${fileName}: ${area} is larger than screen`);
    }
  }
  return profile;
}
