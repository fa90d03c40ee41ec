import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { profileFileSchema } from '#devices/schema';
import { BARE_VERBS, VERBS, repeatCount } from '#driver/steps/steps';
import { midletJsonSchema } from '#tools/build/midlet-json';
import { flowSchema } from '#tools/flows/flow-schema';

/** Checks that JSON Schema cannot express are left to the product. */
const OPTIONS = { typeMode: 'input', errorMode: 'ignore' } as const;

const steps: v.GenericSchema = v.array(v.lazy(() => step));
const step: v.GenericSchema = v.union([
  v.pipe(
    v.partial(v.strictObject({ ...VERBS, repeat: v.strictObject({ times: repeatCount, steps }) })),
    v.minEntries(1),
    v.maxEntries(1),
  ),
  ...Object.entries(BARE_VERBS).map(([name, description]) =>
    v.pipe(v.literal(name), v.description(description)),
  ),
]);

/** The JSON schemas that give completion in editors, by file name. */
export const SCHEMAS = {
  'flow.schema.json': toJsonSchema(v.strictObject({ ...flowSchema.entries, steps }), {
    ...OPTIONS,
    definitions: { step },
  }),
  'device.schema.json': toJsonSchema(profileFileSchema, OPTIONS),
  'midlet.schema.json': toJsonSchema(midletJsonSchema, OPTIONS),
};
