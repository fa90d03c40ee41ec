/**
 * Collects the names of the blocks, lines and branches that a midlet reaches. A `Set` will do. The names are
 * the same in every process. A place is added each time that it is reached until `has` says that it is there,
 * and from then on it costs nothing.
 */
export interface Coverage {
  has(place: string): boolean;
  add(place: string): unknown;
}
