import type { VNode } from 'preact';

export const PLOT_POINTS = 120;
const HEIGHT = 40;

interface PlotProps {
  readonly label: string;
  readonly reading: string;
  readonly values: readonly number[];
  /** The value at the top edge. */
  readonly top: number;
}

/** The newest value is at the right edge. */
export function Plot({ label, reading, values, top }: PlotProps): VNode {
  const first = PLOT_POINTS - values.length + 1;
  const line = values
    .map((value, at) => `${first + at},${(HEIGHT * (1 - value / top)).toFixed(1)}`)
    .join(' ');
  return (
    <figure class="plot">
      <figcaption>
        {label} <output aria-live="off">{reading}</output>
      </figcaption>
      <svg
        viewBox={`1 -1 ${PLOT_POINTS - 1} ${HEIGHT + 2}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Plot of ${label.toLowerCase()}`}
      >
        <polygon points={`${first},${HEIGHT + 1} ${line} ${PLOT_POINTS},${HEIGHT + 1}`} />
        <polyline points={line} />
      </svg>
    </figure>
  );
}
