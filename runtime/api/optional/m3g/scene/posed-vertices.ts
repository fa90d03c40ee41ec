// The scratch vertex buffer into which morphing and skinning write.
import { VertexArrayData } from '../VertexArray';
import { SLOTS, VertexBufferData } from '../VertexBuffer';

const POSED = new VertexBufferData();
const ARRAYS = Array.from({ length: SLOTS }, () => new VertexArrayData());

/** Makes the scratch buffer a copy of another, which shares its arrays. */
export function beginPose(base: VertexBufferData): VertexBufferData {
  for (let slot = 0; slot < SLOTS; slot++) POSED.arrays[slot] = base.arrays[slot];
  POSED.scaleBias.set(base.scaleBias);
  POSED.defaultColour = base.defaultColour;
  POSED.normalBias = base.normalBias;
  return POSED;
}

/** Replaces an array of the scratch buffer with one of the same shape, and gives its values to be filled in. */
export function posedValues(slot: number): Float32Array {
  const { count, size } = POSED.arrays[slot]!;
  const array = (POSED.arrays[slot] = ARRAYS[slot]);
  if (array.values.length < count * size) array.values = new Float32Array(count * size);
  array.count = count;
  array.size = size;
  array.knownBounds = null;
  return array.values;
}
