import type { Profiler } from '#kernel';

/** What one method or kind of drawing call has cost. */
export interface Cost {
  readonly name: string;
  readonly drawing: boolean;
  readonly cycles: number;
  readonly calls: number;
}

/** A profiler's accounts, dearest first. With `earlier`, only what has been added since that list was taken. */
export function costsOf(profiler: Profiler, earlier: readonly Cost[] = []): Cost[] {
  const before = new Map(earlier.map((cost) => [`${cost.drawing} ${cost.name}`, cost]));
  return [false, true]
    .flatMap((drawing) =>
      [...(drawing ? profiler.drawing : profiler.methods)].map(([name, { cycles, calls }]) => {
        const old = before.get(`${drawing} ${name}`);
        return { name, drawing, cycles: cycles - (old?.cycles ?? 0), calls: calls - (old?.calls ?? 0) };
      }),
    )
    .filter(({ cycles }) => cycles > 0)
    .sort((a, b) => b.cycles - a.cycles);
}
