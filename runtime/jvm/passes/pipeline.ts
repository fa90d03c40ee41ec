import type { Graph } from '../ir/graph';
import { speculateOnArrays } from './array-speculation';
import { foldConstants } from './constant-folding';
import { eliminateDeadCode } from './dead-code-elimination';
import { devirtualise } from './devirtualisation';
import { inlineCalls } from './inlining';
import { replaceIntrinsics } from './intrinsics';
import { eliminateLoads } from './load-elimination';
import { lowerLongs } from './long-lowering';
import { hoistInvariants } from './loop-invariant-motion';
import type { Pass } from './pass';
import { replaceScalars } from './scalar-replacement';
import { numberValues } from './value-numbering';

const MAX_INLINING_DEPTH = 8;
/** Each round frees the objects that were held only by those of the round before. */
const SCALAR_REPLACEMENT_ROUNDS = 3;

/** The passes that can be switched off. */
export const PASSES = {
  devirtualisation: devirtualise,
  inlining: inlineCalls,
  intrinsics: replaceIntrinsics,
  'array-speculation': speculateOnArrays,
  'constant-folding': foldConstants,
  'value-numbering': numberValues,
  'load-elimination': eliminateLoads,
  'loop-invariant-motion': hoistInvariants,
  'scalar-replacement': replaceScalars,
  'dead-code-elimination': eliminateDeadCode,
} satisfies Record<string, Pass>;

export type PassName = keyof typeof PASSES;

/** Runs a pass if it is switched on, and says in how many places it changed the graph. */
export type RunPass = (name: PassName) => number;

export function optimise(graph: Graph, run: RunPass): void {
  const simplify = (): void => {
    run('constant-folding');
    run('value-numbering');
  };
  for (let depth = 0; depth < MAX_INLINING_DEPTH; depth++) {
    run('devirtualisation');
    if (run('inlining') === 0) break;
  }
  run('intrinsics');
  run('array-speculation');
  run('constant-folding');
  const shareLoads = (): void => {
    run('load-elimination');
    simplify();
    if (run('loop-invariant-motion') === 0) return;
    run('load-elimination');
    simplify();
  };
  shareLoads();
  run('dead-code-elimination');
  for (let round = 0; round < SCALAR_REPLACEMENT_ROUNDS && run('scalar-replacement') > 0; round++) {
    shareLoads();
    run('dead-code-elimination');
  }
}

/** JavaScript has no fast 64-bit integer. */
export function lowerForJavaScript(graph: Graph, run: RunPass): void {
  if (lowerLongs(graph) === 0) return;
  run('constant-folding');
  run('value-numbering');
  run('dead-code-elimination');
}
