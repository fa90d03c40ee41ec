import { IllegalStateException } from '#api/java/lang/exceptions';
import { AnimationTrack } from '../AnimationTrack';
import { MeshData, positionsOf } from '../Mesh';
import type { MorphingMesh } from '../MorphingMesh';
import type { VertexArrayData } from '../VertexArray';
import { SLOTS, Slot, type VertexBufferData } from '../VertexBuffer';
import { clamp } from '../maths/functions';
import type { ObjectData } from './object-data';
import { beginPose, posedValues } from './posed-vertices';

const { round } = Math;

/** Blending one target's vertex costs this share of transforming one. */
const COST_PER_TARGET = 0.25;

export class MorphData extends MeshData {
  declare owner: MorphingMesh;
  targets: VertexBufferData[] = [];
  weights = new Float32Array(0);

  override get bytes(): number {
    return super.bytes + 8 * this.targets.length;
  }

  override get posingCost(): number {
    const active = this.weights.reduce((count, weight) => count + (weight === 0 ? 0 : 1), 0);
    return positionsOf(this.vertices).count * active * COST_PER_TARGET;
  }

  override posed(): VertexBufferData {
    const posed = beginPose(this.vertices);
    for (let slot = 0; slot < SLOTS; slot++) {
      const base = this.vertices.arrays[slot];
      const isMorphed = this.targets[0].arrays[slot] !== null;
      if (
        !this.targets.every(({ arrays }) =>
          isMorphed ? areAlike(arrays[slot], base) : arrays[slot] === null,
        )
      )
        throw new IllegalStateException(
          'The morph targets must have the same kinds of array, and the base mesh too',
        );
      if (isMorphed) this.#blend(slot, base!);
    }
    posed.defaultColour = 0;
    for (let shift = 0; shift < 32; shift += 8) posed.defaultColour |= this.#blendedChannel(shift) << shift;
    return posed;
  }

  #blend(slot: number, { count, size, values: base }: VertexArrayData): void {
    const out = posedValues(slot);
    const length = count * size;
    // Colours are unsigned, and the other arrays signed.
    const mask = slot === Slot.Colours ? 255 : -1;
    for (let i = 0; i < length; i++) out[i] = base[i] & mask;
    this.targets.forEach(({ arrays }, target) => {
      const weight = this.weights[target];
      const { values } = arrays[slot]!;
      if (weight !== 0)
        for (let i = 0; i < length; i++) out[i] += weight * ((values[i] & mask) - (base[i] & mask));
    });
    if (slot === Slot.Colours) for (let i = 0; i < length; i++) out[i] = round(clamp(out[i], 0, 255));
  }

  #blendedChannel(shift: number): number {
    const base = (this.vertices.defaultColour >> shift) & 255;
    const blended = this.targets.reduce(
      (sum, { defaultColour }, target) =>
        sum + this.weights[target] * (((defaultColour >> shift) & 255) - base),
      base,
    );
    return round(clamp(blended, 0, 255));
  }

  override references(): readonly (ObjectData | null)[] {
    return [...super.references(), ...this.targets];
  }

  override canAnimate(property: number): boolean {
    return property === AnimationTrack.MORPH_WEIGHTS || super.canAnimate(property);
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property !== AnimationTrack.MORPH_WEIGHTS) return super.applyAnimation(property, value, size);
    for (let i = 0; i < this.weights.length; i++) this.weights[i] = i < size ? value[i] : 0;
  }
}

function areAlike(a: VertexArrayData | null, b: VertexArrayData | null): boolean {
  return a !== null && a.count === b?.count && a.size === b.size && a.componentBytes === b.componentBytes;
}
