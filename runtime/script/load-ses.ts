// V8 marks the elements of an object that went through `Object.freeze`, and then takes its slow path for every
// indexed store into anything that inherits from it: twenty times as long for a typed array. An object that is
// frozen property by property is just as frozen, and has no such mark.

const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf, preventExtensions } = Object;

const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];
const UNDER_ARRAYS = new Set<unknown>([
  Object.prototype,
  Array.prototype,
  getPrototypeOf(Int8Array.prototype),
  ...TYPED_ARRAYS.map((type) => type.prototype),
]);

function freezeKeepingArraysFast(object: object): object {
  if (!UNDER_ARRAYS.has(object)) return freeze(object);
  for (const key of Reflect.ownKeys(object)) {
    const isData = 'value' in getOwnPropertyDescriptor(object, key)!;
    defineProperty(object, key, isData ? { writable: false, configurable: false } : { configurable: false });
  }
  // Enumerating an heir makes V8 put the object back in its fast form, which it can then keep.
  for (const _ in Object.create(object)) break;
  return preventExtensions(object);
}

/** SES takes `Object.freeze` as it loads. A static import would not do, since a bundler may move that up. */
export async function loadSes(): Promise<void> {
  Object.freeze = freezeKeepingArraysFast as typeof freeze;
  try {
    await import('ses');
  } finally {
    Object.freeze = freeze;
  }
}
