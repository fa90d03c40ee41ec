/** The rules count time in frames, so a handset that cannot keep up plays the same game more slowly. */
export const FRAMES_A_SECOND = 50;

export function seconds(count: number): number {
  return Math.round(count * FRAMES_A_SECOND);
}
