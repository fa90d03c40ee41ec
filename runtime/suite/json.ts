import { InputError } from '#kernel/input-error';
import { decodeText } from './text';

/** Reads a JSON file that a person wrote. */
export function parseJson(content: string | Uint8Array, fileName: string): unknown {
  const text = typeof content === 'string' ? content.replace(/^\ufeff/, '') : decodeText(content);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${fileName}: not valid JSON: ${(error as Error).message}`);
  }
}
