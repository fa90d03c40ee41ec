/** A `float[]` that the API reads. */
export type Floats = ArrayLike<number>;
/** A `float[]` that the API fills in. */
export type FloatsOut = Float32Array | number[];
/** An `int[]` that the API reads. */
export type Ints = ArrayLike<number>;
/** An `int[]` that the API fills in. */
export type IntsOut = Int32Array | number[];
/** A `byte[]` that the API reads as unsigned. */
export type Bytes = ArrayLike<number>;

export function copyElements(from: ArrayLike<number>, to: { [index: number]: number }, count: number): void {
  for (let i = 0; i < count; i++) to[i] = from[i];
}
