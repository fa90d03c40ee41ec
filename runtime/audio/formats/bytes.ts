/** Whether the bytes at `offset` spell `tag`. */
export function hasTag(data: Uint8Array, offset: number, tag: string): boolean {
  for (let i = 0; i < tag.length; i++) if (data[offset + i] !== tag.charCodeAt(i)) return false;
  return true;
}

export function viewOf(data: Uint8Array): DataView {
  return new DataView(data.buffer, data.byteOffset, data.byteLength);
}

/** The chunks of a RIFF file by name. One that claims more than the file holds is cut short. */
export function riffChunks(data: Uint8Array): Map<string, Uint8Array> {
  const view = viewOf(data);
  const chunks = new Map<string, Uint8Array>();
  for (let at = 12; at + 8 <= data.length;) {
    const name = ['fmt ', 'fact', 'data'].find((known) => hasTag(data, at, known));
    // A recorder that never went back to its header leaves the size of the samples at 0.
    const size = view.getUint32(at + 4, true) || (name === 'data' ? data.length : 0);
    if (name !== undefined && !chunks.has(name)) chunks.set(name, data.subarray(at + 8, at + 8 + size));
    at += 8 + size;
    // Chunks are padded to an even size with a zero, which some writers forget.
    if (size % 2 === 1 && data[at] === 0) at++;
  }
  return chunks;
}
