// The steps that optional APIs bring in their descriptors. Each is one input, which takes no time.
import type { ApiStep, ApiSteps } from '#api/api-step';
// This keeps the descriptors' part of ApiSteps in the published types.
import '#api/optional/descriptors';
import { OPTIONAL_APIS } from '#api/registry';

export type { ApiSteps };

export const API_STEPS: Readonly<Record<string, ApiStep<unknown>>> = Object.fromEntries(
  OPTIONAL_APIS.flatMap(({ steps = {} }) => Object.entries(steps)),
);

/** The value that is logged for a step: the same, or for a file's name the file's content. */
export function loggedValue(verb: string, value: unknown, read: (file: string) => Uint8Array): unknown {
  if (API_STEPS[verb]?.takesFile !== true || typeof value !== 'string') return value;
  return { base64: btoa(Array.from(read(value), (byte) => String.fromCharCode(byte)).join('')) };
}
