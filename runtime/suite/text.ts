/** Text as editors save it: UTF-8, or the UTF-16 that a byte order mark announces. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** One character for each byte. `TextDecoder` has no such encoding on every host. */
export function latin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192)) as string;
  }
  return text;
}

/**
 * Reads Latin-1 text again as the UTF-8 that JARs and JADs should hold. Repacking tools wrote their
 * system's code page instead, and such text stays as it is.
 */
export function asUtf8(text: string): string {
  if (!/[\x80-\xff]/.test(text)) return text;
  const decoded = new TextDecoder().decode(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
  return decoded.includes('\ufffd') ? text : decoded;
}

/** Text from a suite, made fit for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd');
}
