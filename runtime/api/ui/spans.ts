/** Something with a vertical extent in a screen's content. */
export interface Span {
  readonly top: number;
  readonly bottom: number;
}

/** The index of the first of some consecutive spans that ends below `y`, or their number if none does. */
export function spanAt(spans: readonly Span[], y: number): number {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >> 1;
    if (spans[middle].bottom > y) high = middle;
    else low = middle + 1;
  }
  return low;
}
