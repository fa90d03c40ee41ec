import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Adds a person to the handset's contacts. The last word of the name is the family name. */
    contact: { readonly name: string; readonly tel?: string; readonly email?: string };
    /** Adds an event to the handset's calendar. Dates are ISO 8601, in UTC unless they name a zone. */
    event: {
      readonly summary: string;
      readonly start: string;
      readonly end?: string;
      readonly location?: string;
    };
    /** Adds an entry to the handset's to-do list. */
    todo: { readonly summary: string; readonly due?: string; readonly completed?: boolean };
  }
}

export const pim: OptionalApi = {
  id: 'jsr-75-pim',
  title: 'the PIM API (JSR 75)',
  packages: ['javax/microedition/pim'],
  module: 'softkey/pim',
  signatures,
  properties: { 'microedition.pim.version': '1.0' },
  permissions: ['Contact', 'Event', 'ToDo'].flatMap((kind) =>
    ['read', 'write'].map((action) => `javax.microedition.pim.${kind}List.${action}`),
  ),
  steps: {
    contact: {
      description: "Adds a person to the handset's contacts.",
      schema: (v) =>
        v.strictObject({ name: v.text, tel: v.optional(v.phoneNumber), email: v.optional(v.text) }),
    },
    event: {
      description: "Adds an event to the handset's calendar.",
      schema: (v) =>
        v.strictObject({
          summary: v.text,
          start: v.date,
          end: v.optional(v.date),
          location: v.optional(v.text),
        }),
    },
    todo: {
      description: "Adds an entry to the handset's to-do list.",
      schema: (v) =>
        v.strictObject({ summary: v.text, due: v.optional(v.date), completed: v.optional(v.boolean()) }),
    },
  },
  load: async () => ({ exports: await import('./index') }),
};
