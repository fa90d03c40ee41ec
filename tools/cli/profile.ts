import { type Cost, costsOf } from '#driver/session/costs';
import type { Handset } from '#driver/session/handset';
import { formatDuration } from '#driver/steps/units';

const ROWS = 12;
const PLOT = { columns: 64, rows: 8 };
const BLOCKS = ' ▁▂▃▄▅▆▇█';

/** Watches a profiled handset, and then tells where its phone time went. */
export class ProfileReport {
  readonly #frameEnds: number[] = [];

  constructor(private readonly handset: Handset) {
    handset.onFrame.add(() => this.#frameEnds.push(handset.phone.now));
  }

  text(span: number): string {
    const costs = costsOf(this.handset.profiler!);
    const { cyclesPerMs } = this.handset.phone.cpu;
    const share = (cycles: number): string =>
      `${((cycles / cyclesPerMs / Math.max(span, 1)) * 100).toFixed(1)}%`;
    const table = (title: string, rows: Cost[]): string[] => [
      '',
      `${'phone ms'.padStart(10)} ${'share'.padStart(7)} ${'calls'.padStart(10)}  ${title}`,
      ...rows
        .slice(0, ROWS)
        .map(
          ({ name, cycles, calls }) =>
            `${(cycles / cyclesPerMs).toFixed(1).padStart(10)} ${share(cycles).padStart(7)} ${String(calls).padStart(10)}  ${name}`,
        ),
    ];
    const total = costs.reduce((sum, { cycles }) => sum + cycles, 0);
    return [
      `The midlet's code and drawing took ${share(total)} of ${formatDuration(span)}.`,
      ...table(
        'method (its own code)',
        costs.filter(({ drawing }) => !drawing),
      ),
      ...table(
        'drawing call',
        costs.filter(({ drawing }) => drawing),
      ),
      '',
      ...plotFrameTimes(this.#frameEnds, span),
      '',
    ].join('\n');
  }
}

/** Each column is the longest time between two frames in its part of the run. */
function plotFrameTimes(ends: number[], span: number): string[] {
  const times = ends.slice(1).map((end, at) => end - ends[at]);
  if (times.length === 0) return ['Fewer than two frames were drawn.'];
  const columns = Array.from({ length: PLOT.columns }, () => 0);
  times.forEach((time, at) => {
    const column = Math.min(PLOT.columns - 1, Math.floor((ends[at + 1] / span) * PLOT.columns));
    columns[column] = Math.max(columns[column], time);
  });
  times.sort((a, b) => a - b);
  const rank = (fraction: number): string => times[Math.round((times.length - 1) * fraction)].toFixed(1);
  const top = Math.max(...columns);
  const rows = Array.from({ length: PLOT.rows }, (_, row) => {
    const level = PLOT.rows - 1 - row;
    const bars = columns.map(
      (time) => BLOCKS[Math.max(0, Math.min(8, Math.ceil(((time / top) * PLOT.rows - level) * 8)))],
    );
    return `${(row % 4 === 0 ? `${((top * (level + 1)) / PLOT.rows).toFixed(0)} ms` : '').padStart(9)} │${bars.join('')}`;
  });
  return [
    `Frame times: median ${rank(0.5)} ms, 95th percentile ${rank(0.95)} ms, longest ${rank(1)} ms`,
    ...rows,
    `${' '.repeat(10)}└0${formatDuration(span).padStart(PLOT.columns - 1, '─')}`,
  ];
}
