// Reads the files that steps name for their content: included steps, the bodies of replies, and HAR files.
// What is left needs only pictures, so it can be played in a worker or a page.
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import * as v from 'valibot';
import { API_STEPS } from '#driver/steps/api-steps';
import { DocumentError, check, checkSteps } from '#driver/steps/check-steps';
import { type Checked, type Step, variables as variablesSchema } from '#driver/steps/steps';
import { InputError } from '#kernel/input-error';
import { UserDocument } from '#tools/build/document';
import { readUserFile } from '#tools/node/files';
import { repliesInHar } from './har-replay';
import { type Variables, withVariables } from './variables';

const MAX_INCLUDE_DEPTH = 20;
/** Of the steps that includes may add to one flow. */
const MAX_INCLUDED_STEPS = 1_000_000;

const TEXT_KEY =
  /^(see|notSee|seeOutput|select|command|type|paste|text|matches|from|body|url|seeImage|seeRequest|file|include|replay|send|expect|whenSent|error|message|base64|screenshot|phone|name|entry|subject|application|summary|location|email|tel|missedCall|camera)$/;
const TEXTS_UNDER: unknown[] = ['properties', 'attributes', 'headers', 'vars'];

/** The `command` of a remote control is a number. */
export const isText = (key: string, parent: unknown): boolean =>
  (TEXT_KEY.test(key) && parent !== 'remote') || TEXTS_UNDER.includes(parent);

const includedFile = v.strictObject({ vars: v.optional(variablesSchema), steps: v.unknown() });

/** Where some steps were written. */
interface Origin {
  /** The folder that their paths start from, as a path from the outermost flow's folder. */
  readonly folder: string;
  readonly variables: Variables;
  /** The files that include them. */
  readonly within: readonly string[];
}

type Bytes = Checked<'reply'>['body'];

export class StepFiles {
  /** Every file that was read. */
  readonly sources: string[] = [];
  readonly #documents = new Map<string, UserDocument>();
  #includedSteps = 0;

  /** `root` is the folder that the outermost steps' paths start from. */
  constructor(private readonly root: string) {}

  /** Each `include` and `replay` becomes a `repeat` of one turn. A fault is a `DocumentError` at its step. */
  resolve(steps: readonly Step[], variables: Variables = {}): Step[] {
    return this.#resolveAll(steps, { folder: '.', variables, within: [] });
  }

  #resolveAll(steps: readonly Step[], origin: Origin): Step[] {
    return steps.map((step) => {
      try {
        return this.#resolve(step, origin);
      } catch (error) {
        throw error instanceof InputError ? new DocumentError(step.path, error.message) : error;
      }
    });
  }

  #resolve(step: Step, origin: Origin): Step {
    const { path } = step;
    const fromRoot = (file: string): string =>
      isAbsolute(file) ? file : join(origin.folder, file.replaceAll('\\', '/'));
    const group = (steps: readonly Step[]): Step => ({ verb: 'repeat', value: { times: 1, steps }, path });
    const read = <T extends Bytes>(bytes: T): T | { base64: string } => {
      if (typeof bytes !== 'object' || !('file' in bytes)) return bytes;
      return { base64: Buffer.from(readUserFile(this.#source(fromRoot(bytes.file)))).toString('base64') };
    };
    switch (step.verb) {
      case 'repeat':
        return { ...step, value: { ...step.value, steps: this.#resolveAll(step.value.steps, origin) } };
      case 'include': {
        const { file, vars = {} } = typeof step.value === 'string' ? { file: step.value } : step.value;
        return group(this.#include(fromRoot(file), { ...origin.variables, ...vars }, origin, path));
      }
      case 'replay':
        return group(
          repliesInHar(this.#source(fromRoot(step.value))).map((value) => ({ verb: 'reply', value, path })),
        );
      case 'reply': {
        const { body, whenSent, conversation } = step.value;
        const turns = conversation?.map((turn) => {
          if (turn === 'close') return turn;
          return 'send' in turn
            ? { send: read(turn.send) }
            : 'expect' in turn
              ? { expect: read(turn.expect) }
              : turn;
        });
        return {
          ...step,
          value: { ...step.value, body: read(body), whenSent: read(whenSent), conversation: turns },
        };
      }
      case 'seeRequest':
        return typeof step.value === 'string'
          ? step
          : { ...step, value: { ...step.value, body: read(step.value.body) } };
    }
    if (origin.folder === '.') return step;
    if (step.verb === 'seeImage' && typeof step.value === 'object')
      return { ...step, value: { ...step.value, file: fromRoot(step.value.file) } };
    const namesFile =
      typeof step.value === 'string' && (step.verb === 'seeImage' || API_STEPS[step.verb]?.takesImage);
    return namesFile ? ({ ...step, value: fromRoot(step.value as string) } as Step) : step;
  }

  #source(file: string): string {
    const path = relative('.', resolve(this.root, file));
    this.sources.push(resolve(path));
    return path;
  }

  #include(file: string, given: Variables, { within }: Origin, path: Step['path']): Step[] {
    const name = this.#source(file);
    if (within.includes(name)) throw new InputError(`${name} includes itself`);
    if (within.length === MAX_INCLUDE_DEPTH)
      throw new InputError(`includes may be nested ${MAX_INCLUDE_DEPTH} deep`);
    if (!this.#documents.has(name)) this.#documents.set(name, UserDocument.read(name, isText));
    const document = this.#documents.get(name)!;
    const located = (step: Step): Step => {
      if (++this.#includedSteps > MAX_INCLUDED_STEPS)
        throw new InputError(`the includes add over ${MAX_INCLUDED_STEPS} steps`);
      const inner = step.verb === 'repeat' && {
        value: { ...step.value, steps: step.value.steps.map(located) },
      };
      return { place: document.locate(step.path), ...step, ...inner, path } as Step;
    };
    return document.checked((written) => {
      const isList = Array.isArray(written);
      const variables = { ...(isList ? {} : check(includedFile, written, []).vars), ...given };
      const value = withVariables(written, variables, isText);
      const steps = isList ? checkSteps(value) : checkSteps((value as { steps: unknown }).steps, ['steps']);
      return this.#resolveAll(steps, { folder: dirname(file), variables, within: [...within, name] }).map(
        located,
      );
    });
  }
}
