import { encodingNamed } from '#api/java/io/encodings';

/** Bytes as the host takes them: one character for each. */
export function textOfBytes(bytes: Int8Array): string {
  return encodingNamed('ISO-8859-1').decode(bytes);
}

export function bytesOfText(text: string): Int8Array {
  return encodingNamed('ISO-8859-1').encode(text);
}
