// The platform's own streams, which Node and browsers both have.

function through(
  bytes: Uint8Array,
  stream: CompressionStream | DecompressionStream,
): ReadableStream<Uint8Array> {
  return new Blob([bytes as BlobPart]).stream().pipeThrough(stream);
}

async function joined(pieces: ReadableStream<Uint8Array>, limit: number): Promise<Uint8Array> {
  const [reader, all] = [pieces.getReader(), [] as Uint8Array[]];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if ((size += piece.value.length) > limit) throw new RangeError(`It unpacks to over ${limit} bytes`);
    all.push(piece.value);
  }
  const whole = new Uint8Array(size);
  all.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  return joined(through(bytes, new CompressionStream('gzip')), Infinity);
}

/** Throws a RangeError past `limit` bytes, and another error on damaged data. */
export function gunzip(bytes: Uint8Array, limit = Infinity): Promise<Uint8Array> {
  return joined(through(bytes, new DecompressionStream('gzip')), limit);
}
