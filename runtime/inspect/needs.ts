import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { apisOf, type ApiUse } from './apis';
import { javaUsage } from './java-usage';
import { picturesOf, type Picture } from './pictures';
import { scriptUsage } from './script-usage';
import { additionsOf, type Additions } from './versions';

/** What a suite asks of a handset. */
export interface Needs {
  readonly apis: readonly ApiUse[];
  readonly pictures: readonly Picture[];
  /** Whether it acts on the pointer and on no key. */
  readonly pointerOnly: boolean;
  /** The slow part, worked out when first read. */
  readonly additions: Additions;
}

const known = new WeakMap<Suite['files'], Needs>();

export function needsOf(suite: Suite): Needs {
  const earlier = known.get(suite.files);
  if (earlier !== undefined) return earlier;
  const script = suite.attributes.get(SCRIPT_ATTRIBUTE);
  const usage =
    script === undefined ? javaUsage(suite) : scriptUsage(new TextDecoder().decode(suite.files.get(script)));
  let additions: Additions | undefined;
  const needs = {
    apis: apisOf(usage),
    pictures: picturesOf(suite),
    pointerOnly: usage.pointer && !usage.keys,
    get additions(): Additions {
      return (additions ??= additionsOf(usage));
    },
  };
  known.set(suite.files, needs);
  return needs;
}
