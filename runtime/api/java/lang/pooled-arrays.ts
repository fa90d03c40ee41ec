// V8 keeps an array of up to 64 bytes on its own heap. A larger one takes ten times as long to make, unless it is a view.

const { clz32 } = Math;

const LARGEST_ON_HEAP = 64;
/** A savepoint knows a larger array by its buffer. */
const LARGEST_POOLED = 2040;
/** Arrays of like size share a block, so one that is kept holds at most 32 times its own size of the host's memory. */
const ARRAYS_PER_BLOCK = 16;

export interface ArrayType<View> {
  new (length: number): View;
  new (buffer: ArrayBuffer, offset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** The newest block for each power of two, and how many of its places are free. */
const pools = Array.from({ length: 12 }, () => ({ block: null as ArrayBuffer | null, free: 0 }));

/** A new array of zeros for a Java midlet. A script must never get it, since its buffer may hold other arrays. */
export function pooledArray<View>(Type: ArrayType<View>, length: number): View {
  const bytes = length * Type.BYTES_PER_ELEMENT;
  if (bytes <= LARGEST_ON_HEAP || bytes > LARGEST_POOLED) return new Type(length);
  const power = 32 - clz32(bytes - 1);
  const pool = pools[power];
  if (pool.free === 0) {
    pool.block = new ArrayBuffer(ARRAYS_PER_BLOCK << power);
    pool.free = ARRAYS_PER_BLOCK;
  }
  return new Type(pool.block!, --pool.free << power, length);
}
