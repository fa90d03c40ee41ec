import { basename } from 'node:path';
import { DocumentError, allSteps, check, checkSteps, suggestion } from '#driver/steps/check-steps';
import type { Step } from '#driver/steps/steps';
import { UserDocument } from '#tools/build/document';
import { type FlowHeader, flowSchema } from './flow-schema';

export const FLOW_FILE = /\.flow\.ya?ml$/i;

const TEXT_KEY =
  /^(see|notSee|select|command|type|paste|text|from|body|url|seeImage|file|screenshot|phone|name|entry)$/;
const TEXTS_UNDER: unknown[] = ['properties', 'attributes', 'headers'];
/** The `command` of a remote control is a number. */
const isText = (key: string, parent: unknown): boolean =>
  (TEXT_KEY.test(key) && parent !== 'remote') || TEXTS_UNDER.includes(parent);

export interface Flow extends FlowHeader {
  readonly document: UserDocument;
  /** The file's name without its ending. It names the folder of the screenshots. */
  readonly id: string;
  readonly steps: Step[];
}

export function readFlow(path: string): Flow {
  const document = UserDocument.read(path, isText);
  return document.checked((value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw new DocumentError([], 'a flow has `midlet:` and `steps:` at its top level');
    }
    const flow = check(flowSchema, value, []);
    const { midlet, phones } = flow;
    if (phones === undefined && midlet === undefined) throw new DocumentError([], '"midlet" is missing');
    const single = (['midlet', 'devices'] as const).find((key) => flow[key] !== undefined);
    if (phones !== undefined && single !== undefined) {
      throw new DocumentError(
        [single],
        `"phones" replaces "${single}": give each phone its own midlet and device`,
      );
    }
    const steps = checkSteps(flow.steps, ['steps']);
    checkPhoneNames(steps, Object.keys(phones ?? {}));
    return { ...flow, steps, document, id: basename(path).replace(/(\.flow)?\.ya?ml$/i, '') };
  });
}

function checkPhoneNames(steps: readonly Step[], names: string[]): void {
  for (const step of allSteps(steps)) {
    if (step.verb !== 'phone' || names.includes(step.value)) continue;
    const hint = names.length > 0 ? suggestion(step.value, names) : ' This flow has no "phones".';
    throw new DocumentError(step.path, `unknown phone "${step.value}".${hint}`);
  }
}

/** The value of `--steps`: a list, or one step on its own. */
export function parseSteps(yaml: string): Step[] {
  return new UserDocument('--steps', yaml, isText).checked((value) =>
    checkSteps(Array.isArray(value) ? value : [value]),
  );
}
