import { MAX_BONES_PER_VERTEX as MOST } from '../limits';

/** For each vertex, the bones that move it. Vertex v has the entries from `starts[v]` up to `starts[v + 1]`. */
export interface SkinWeights {
  readonly starts: Int32Array;
  readonly bones: Int32Array;
  /** A vertex's weights add up to 1. */
  readonly weights: Float64Array;
}

/**
 * Adds up each bone's weights on each vertex, and keeps the heaviest bones.
 * @param ranges For each bone, the first vertex, the vertex after the last and the weight of each of its ranges.
 */
export function weighVertices(ranges: readonly (readonly number[])[], count: number): SkinWeights {
  const bones = new Int32Array(count * MOST);
  const weights = new Float64Array(count * MOST);
  const sums = new Float64Array(count);
  ranges.forEach((own, bone) => {
    for (let at = 0; at < own.length; at += 3)
      for (let v = own[at]; v < own[at + 1]; v++) sums[v] += own[at + 2];
    for (let at = 0; at < own.length; at += 3) {
      for (let v = own[at]; v < own[at + 1]; v++) {
        let lightest = v * MOST;
        for (let i = lightest + 1; i < (v + 1) * MOST; i++) if (weights[i] < weights[lightest]) lightest = i;
        if (sums[v] > weights[lightest]) {
          weights[lightest] = sums[v];
          bones[lightest] = bone;
        }
        sums[v] = 0;
      }
    }
  });
  const starts = new Int32Array(count + 1);
  let kept = 0;
  for (let v = 0; v < count; v++) {
    let total = 0;
    for (let i = v * MOST; i < (v + 1) * MOST; i++) total += weights[i];
    for (let i = v * MOST; i < (v + 1) * MOST && weights[i] > 0; i++) {
      bones[kept] = bones[i];
      weights[kept++] = weights[i] / total;
    }
    starts[v + 1] = kept;
  }
  return { starts, bones: bones.slice(0, kept), weights: weights.slice(0, kept) };
}
