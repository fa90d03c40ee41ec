/** Bad input or usage. Its message names the file and the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}
