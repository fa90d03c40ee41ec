import type { Step } from '#driver/steps/steps';
import { readUserFile } from '#tools/node/files';
import { parseSteps } from '#tools/flows/flow';
import type { FirstSteps } from '../contracts/site';

function imagesIn(steps: readonly Step[]): string[] {
  return steps.flatMap((step) => {
    if (step.verb === 'repeat') return imagesIn(step.value.steps);
    if (step.verb !== 'seeImage') return [];
    return typeof step.value === 'string' ? step.value : step.value.file;
  });
}

/** Checks the text of `--steps`, and reads the files that it names, which a page could not. */
export function firstStepsOf(text: string): FirstSteps {
  const steps = parseSteps(text);
  const images = imagesIn(steps).map((file) => [file, Buffer.from(readUserFile(file)).toString('base64')]);
  return { steps, images: Object.fromEntries(images) };
}
