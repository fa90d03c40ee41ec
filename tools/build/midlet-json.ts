import * as v from 'valibot';
import { check } from '#driver/steps/check-steps';
import { UserDocument } from './document';

const line = v.pipe(
  v.string('expected a text'),
  v.trim(),
  v.regex(/^\P{Cc}*$/u, 'expected one line of text'),
);
const word = v.pipe(line, v.nonEmpty('expected some text'));
const name = v.pipe(word, v.excludes(',', 'expected a name with no comma'));
const attributeName = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z0-9][\w.-]*$/, 'expected a name of letters, digits and dashes'),
);
const attributeValue = v.pipe(
  v.union([line, v.number(), v.boolean()], 'expected a text or a number'),
  v.transform(String),
);

const paths = v.pipe(
  v.union([word, v.array(word)], 'expected a path or a list of paths'),
  v.transform((value) => [value].flat()),
);
/** A list of names, which may be `NAME=VALUE`, or an object. */
const symbols = v.union(
  [
    v.pipe(
      v.array(word),
      v.transform((names) =>
        Object.fromEntries(names.map((each) => each.split(/=(.*)/)).map(([key, value = '']) => [key, value])),
      ),
    ),
    v.record(v.string(), v.union([line, v.number(), v.boolean()])),
  ],
  'expected a list of names, or an object of names and values',
);
const midlet = v.pipe(
  v.strictObject({ name, export: v.optional(word), class: v.optional(word), icon: v.optional(word) }),
  v.check((each) => (each.export ?? each.class) !== undefined, 'expected an "export", or for Java a "class"'),
);

export const midletJsonSchema = v.strictObject({
  $schema: v.optional(v.string()),
  name: v.optional(name),
  vendor: v.optional(word),
  version: v.optional(
    v.pipe(
      v.string('expected a version such as "1.0.0"'),
      v.regex(/^\d+\.\d+(\.\d+)?$/, 'expected a version such as "1.0.0"'),
    ),
  ),
  description: v.optional(line),
  entry: v.optional(word),
  icon: v.optional(word),
  midlets: v.optional(v.pipe(v.array(midlet), v.nonEmpty())),
  permissions: v.optional(v.array(word)),
  attributes: v.optional(v.record(attributeName, attributeValue)),
  sources: v.optional(paths),
  resources: v.optional(paths),
  libraries: v.optional(paths),
  provided: v.optional(paths),
  encoding: v.optional(word),
  symbols: v.optional(symbols),
  device: v.optional(word),
});

/** What `midlet.json` says. */
export type MidletJson = v.InferOutput<typeof midletJsonSchema>;

const isText = (key: string, parent: unknown): boolean =>
  parent === 'attributes' || /^(name|vendor|version|description)$/.test(key);

export function readMidletJson(path: string): MidletJson {
  return UserDocument.read(path, isText).checked((value) => check(midletJsonSchema, value, []));
}
