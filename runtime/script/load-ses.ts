// Loads SES so that locking the realm leaves V8's fast paths for arrays in use. Each is worth a factor of 20 or more.

const { defineProperty, freeze, getPrototypeOf } = Object;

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

/**
 * V8 marks the elements of an object that it freezes, and then takes its slow path for every indexed store into
 * anything that inherits from it. It leaves no mark on an object whose properties are in a dictionary.
 * Freezing property by property would avoid the mark too, but lose the fast `map`, `filter`, `slice` and `splice`.
 */
function freezeKeepingArraysFast(object: object): object {
  if (!UNDER_ARRAYS.has(object)) return freeze(object);
  // To replace an accessor by a value, V8 moves the properties to a dictionary.
  const key = Symbol();
  Reflect.defineProperty(object, key, { get: () => null, configurable: true });
  Reflect.defineProperty(object, key, { value: null });
  Reflect.deleteProperty(object, key);
  freeze(object);
  // Enumerating an heir makes V8 put the object back in its fast form, which it can then keep.
  for (const _ in Object.create(object)) break;
  return object;
}

/** SES would put an accessor there, so that an array can be assigned an iterator. That loses the fast spread. */
function defineKeepingArraysFast<T>(object: T, key: PropertyKey, descriptor: PropertyDescriptor): T {
  return object === Array.prototype && key === Symbol.iterator
    ? object
    : defineProperty(object, key, descriptor);
}

/** SES takes these functions as it loads. A static import would not do, since a bundler may move that up. */
export async function loadSes(): Promise<void> {
  Object.assign(Object, { freeze: freezeKeepingArraysFast, defineProperty: defineKeepingArraysFast });
  try {
    await import('ses');
  } finally {
    Object.assign(Object, { freeze, defineProperty });
  }
}
