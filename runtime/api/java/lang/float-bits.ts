const scratch = new DataView(new ArrayBuffer(8));

/** Java has one NaN for each width, whereas engines keep or change a NaN's bits as they like. */
export function floatToBits(value: number): number {
  if (value !== value) return 0x7fc00000;
  scratch.setFloat32(0, value);
  return scratch.getInt32(0);
}

export function floatFromBits(bits: number): number {
  scratch.setInt32(0, bits);
  return scratch.getFloat32(0);
}

export function doubleToBits(value: number): bigint {
  if (value !== value) return 0x7ff8000000000000n;
  scratch.setFloat64(0, value);
  return scratch.getBigInt64(0);
}

export function doubleFromBits(bits: bigint): number {
  scratch.setBigInt64(0, bits);
  return scratch.getFloat64(0);
}
