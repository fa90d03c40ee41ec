// The steps that optional APIs bring in their descriptors. Each is one input, which takes no time.
import type { ApiStep, ApiSteps, StepImage } from '#api/api-step';
// This keeps the descriptors' part of ApiSteps in the published types.
import '#api/optional/descriptors';
import { OPTIONAL_APIS } from '#api/registry';
import { decodeUserImage } from './image-search';

export type { ApiSteps };

export const API_STEPS: Readonly<Record<string, ApiStep<unknown>>> = Object.fromEntries(
  OPTIONAL_APIS.flatMap(({ steps = {} }) => Object.entries(steps)),
);

/** The value that is logged for a step: the same, or for an image the content of its file, which is checked. */
export function loggedValue(verb: string, value: unknown, read: (file: string) => Uint8Array): unknown {
  if (API_STEPS[verb]?.takesImage !== true) return value;
  const image = value as StepImage;
  const bytes =
    typeof image === 'string'
      ? read(image)
      : Uint8Array.from(atob(image.base64), (byte) => byte.charCodeAt(0));
  decodeUserImage(bytes, typeof image === 'string' ? image : verb);
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
}
