/**
 * Makes a list as short as it can while `fails` still holds for it, and then each item as simple as
 * `simpler` offers. It tries the tail first, since a fault mostly follows from the last few steps.
 */
export async function shrink<T>(
  items: readonly T[],
  fails: (candidate: readonly T[]) => Promise<boolean>,
  simpler: (item: T) => T[],
): Promise<readonly T[]> {
  let best = items;
  const keep = async (candidate: readonly T[]): Promise<boolean> => {
    const still = await fails(candidate);
    if (still) best = candidate;
    return still;
  };
  for (let length = 0; length < best.length; length = length * 2 || 1) {
    if (await keep(best.slice(best.length - length))) break;
  }
  for (let before: readonly T[] | null = null; before !== best;) {
    before = best;
    for (let chunk = Math.ceil(best.length / 2); chunk >= 1; chunk = chunk > 1 ? Math.ceil(chunk / 2) : 0) {
      for (let start = 0; start < best.length;) {
        if (!(await keep(best.toSpliced(start, chunk)))) start += chunk;
      }
    }
    for (let index = 0; index < best.length; index++) {
      for (const item of simpler(best[index])) if (await keep(best.with(index, item))) break;
    }
  }
  return best;
}
