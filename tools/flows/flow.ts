import { basename, dirname } from 'node:path';
import { DocumentError, allSteps, check, checkSteps, suggestion } from '#driver/steps/check-steps';
import { type Step, variables as variablesSchema } from '#driver/steps/steps';
import { UserDocument } from '#tools/build/document';
import { type FlowHeader, flowSchema } from './flow-schema';
import { DECIDED_BY_STATE } from './start-session';
import { StepFiles, isText } from './step-files';
import { type Variables, withVariables } from './variables';

export const FLOW_FILE = /\.flow\.ya?ml$/i;

export interface Flow extends FlowHeader {
  readonly document: UserDocument;
  /** The file's name without its ending. It names the folder of the screenshots. */
  readonly id: string;
  readonly steps: Step[];
  /** The other files that its steps were read from. */
  readonly sources: readonly string[];
}

/** `given` replaces the values of variables that the flow has. */
export function readFlow(path: string, given: Variables = {}): Flow {
  const document = UserDocument.read(path, isText);
  return document.checked((value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw new DocumentError([], 'a flow has `midlet:` and `steps:` at its top level');
    }
    // In a flow without variables, `${` is only text.
    const own = 'vars' in value ? check(variablesSchema, value.vars, ['vars']) : null;
    const variables = Object.fromEntries(
      Object.entries(own ?? {}).map(([name, text]) => [
        name,
        Object.hasOwn(given, name) ? given[name] : text,
      ]),
    );
    const flow = check(flowSchema, own === null ? value : withVariables(value, variables, isText), []);
    const { midlet, phones } = flow;
    if (phones === undefined && midlet === undefined) throw new DocumentError([], '"midlet" is missing');
    const single = (['midlet', 'devices'] as const).find((key) => flow[key] !== undefined);
    if (phones !== undefined && single !== undefined) {
      throw new DocumentError(
        [single],
        `"phones" replaces "${single}": give each phone its own midlet and device`,
      );
    }
    const decided = DECIDED_BY_STATE.find((key) => flow.state !== undefined && key in flow);
    if (decided !== undefined)
      throw new DocumentError(
        [decided],
        `"${decided}" cannot be used with "state", which brings its own handset, settings and saves`,
      );
    const files = new StepFiles(dirname(path));
    const steps = files.resolve(checkSteps(flow.steps, ['steps']), variables);
    if (flow.state === undefined) checkPhoneNames(steps, Object.keys(phones ?? {}));
    return {
      ...flow,
      steps,
      sources: files.sources,
      document,
      id: basename(path).replace(/(\.flow)?\.ya?ml$/i, ''),
    };
  });
}

export function checkPhoneNames(steps: readonly Step[], names: string[]): void {
  for (const step of allSteps(steps)) {
    if (step.verb !== 'phone' || names.includes(step.value)) continue;
    const hint = names.length > 0 ? suggestion(step.value, names) : ' This flow has no "phones".';
    throw new DocumentError(step.path, `unknown phone "${step.value}".${hint}`);
  }
}

/** The value of `--steps`: a list, or one step on its own. */
export function parseSteps(yaml: string): Step[] {
  return new UserDocument('--steps', yaml, isText).checked((value) =>
    new StepFiles('.').resolve(checkSteps(Array.isArray(value) ? value : [value])),
  );
}
