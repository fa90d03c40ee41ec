import type { Profile } from '#kernel';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { apisOf, mayOutgrow, type ApiUse } from './apis';
import { javaCode } from './java-code';
import { picturesOf, type Picture } from './pictures';
import { scriptCode } from './script-code';
import type { Code, Usage } from './code';
import { additionsOf, type Additions } from './versions';

/** What a suite asks of a handset. The slow parts are worked out when first read. */
class Needs {
  readonly pictures: readonly Picture[];
  readonly pointerOnly: boolean;
  readonly code: Code;
  #usage?: Usage;
  #additions?: Additions;

  constructor(suite: Suite) {
    const script = suite.attributes.get(SCRIPT_ATTRIBUTE);
    this.code =
      script === undefined ? javaCode(suite) : scriptCode(new TextDecoder().decode(suite.files.get(script)));
    this.pictures = picturesOf(suite);
    this.pointerOnly = this.code.isPointerOnly();
  }

  get apis(): ApiUse[] {
    return apisOf((this.#usage ??= this.code.usage()));
  }

  get additions(): Additions {
    return (this.#additions ??= additionsOf((this.#usage ??= this.code.usage())));
  }

  /** The APIs that it cannot do without, and that Softkey has but this handset does not. */
  lackedBy(profile: Profile): ApiUse[] {
    if (!mayOutgrow(this.code, profile)) return [];
    return this.apis.filter(({ id, optional }) => !optional && id !== null && !profile.apis.includes(id));
  }
}

const known = new WeakMap<Suite, Needs>();

export function needsOf(suite: Suite): Needs {
  if (!known.has(suite)) known.set(suite, new Needs(suite));
  return known.get(suite)!;
}
