const MODEL_LENGTH = 256;

/**
 * Makes arrays of copies of a value. V8 takes `new Array(length)` to have holes for good, and in a locked realm
 * each store into such an array takes five times as long.
 */
export function packedArraysOf<T>(value: T): (length: number) => T[] {
  const model = Array.from({ length: MODEL_LENGTH }, () => value);
  return (length) => {
    let array = model.slice(0, length);
    while (array.length < length) array = array.concat(array.slice(0, length - array.length));
    return array;
  };
}
