import type { Graph } from '../ir/graph';

/** Changes a graph without changing what a run does, leaves it tidy, and says in how many places it did so. */
export type Pass = (graph: Graph) => number;
