import { SeededRandom } from '#kernel';
import { mutate } from './mutate';
import { isRefusal } from './readers';
import { KINDS, type Sample } from './samples';

/** Our own images, sounds and Java fixtures. */
export const OWN_SAMPLES = ['test/audio/files', 'test/fixtures/java', 'test/gfx/images'];

export interface Case {
  readonly sample: Sample;
  readonly bytes: Uint8Array;
}

/** The kinds take turns. A case depends on the seed and its number alone, so it can be run by itself. */
export function caseAt(samples: readonly Sample[], seed: number, index: number): Case {
  const kinds = KINDS.filter((kind) => samples.some((sample) => sample.kind === kind));
  const random = new SeededRandom(new SeededRandom(seed * 2 ** 32 + index).nextInt());
  const choices = samples.filter(({ kind }) => kind === kinds[index % kinds.length]);
  const sample = choices[random.below(choices.length)];
  return { sample, bytes: mutate(sample.bytes, random) };
}

/** The fault of Softkey's that a case shows, or null. */
export async function faultOf({ sample, bytes }: Case): Promise<string | null> {
  try {
    await sample.read(bytes);
    return null;
  } catch (error) {
    return isRefusal(error) ? null : String((error as Error).stack ?? error);
  }
}
