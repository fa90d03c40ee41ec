import { OPTIONAL_APIS } from '#api/registry';
import type { Profile } from '#kernel';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import type { Code, Need, Usage } from './code';
import { type CodeText, codeTextOf } from './code-text';
import { javaCode } from './java/java-code';
import { type ApiList, CLDC_11, JAVA_SE, MIDP_20, PLATFORM_LISTS } from './lists';
import { type ImageHeader, imagesOf } from './images';
import { type Requirement, hasApi, isMet, requirementsOf } from './requirements';
import { scriptCode } from './script-code';

/** An API beyond CLDC and MIDP that the code names. */
export interface ApiUse {
  /** Null for an API that Softkey does not have. */
  readonly id: string | null;
  readonly name: string;
  /** Whether the midlet can run without it. */
  readonly optional: boolean;
}

/** What a suite asks of a handset. The slow parts are worked out when first read. */
export class Needs {
  readonly text: CodeText;
  readonly code: Code;
  readonly isScript: boolean;
  #images?: readonly ImageHeader[];
  #usage?: Usage;
  #requirements?: readonly Requirement[];
  #likelyRequirements?: readonly Requirement[];
  #namedApis?: readonly ApiList[];

  constructor(readonly suite: Suite) {
    this.text = codeTextOf(suite);
    this.isScript = suite.attributes.has(SCRIPT_ATTRIBUTE);
    this.code = this.isScript ? scriptCode(this.text.files[0]?.text ?? '') : javaCode(suite, this.text);
  }

  /** Largest first. */
  get images(): readonly ImageHeader[] {
    return (this.#images ??= imagesOf(this.suite));
  }

  get isPointerOnly(): boolean {
    return this.code.takesPointer() && !this.code.takesKeys();
  }

  /** The quick reading, by which a handset is chosen. */
  get usage(): Usage {
    return (this.#usage ??= this.code.usage(false));
  }

  get likelyRequirements(): readonly Requirement[] {
    return (this.#likelyRequirements ??= requirementsOf(this.usage));
  }

  /** The exact reading, by which a handset is said to fit or not. */
  get requirements(): readonly Requirement[] {
    return (this.#requirements ??= requirementsOf(this.code.usage(true)));
  }

  /** The optional APIs that a search of the code finds. What they add to MIDP's classes is found later. */
  get namedApis(): readonly ApiList[] {
    return (this.#namedApis ??= this.text.apis.filter(({ module }) => module !== 'softkey/midp'));
  }

  get apis(): ApiUse[] {
    const uses = new Map<string, ApiUse>();
    for (const { providers, unsupported, need } of this.requirements) {
      const list = providers.at(0);
      const name = list === undefined ? unsupported : list.title;
      if (name === undefined || (list !== undefined && [...PLATFORM_LISTS, JAVA_SE].includes(list))) continue;
      const optional = need !== 'needed' || list?.isEverywhere === true;
      uses.set(name, {
        id: list?.id ?? null,
        name,
        optional: optional && (uses.get(name)?.optional ?? true),
      });
    }
    return [...uses.values()];
  }

  /** The first thing in the code that needs CLDC 1.1, and the first that needs MIDP 2.0. */
  get additions(): { cldc?: string; midp?: string } {
    const first = (list: ApiList): string | undefined =>
      this.requirements.find(({ need, providers }) => need === 'needed' && providers[0] === list)?.what;
    return { cldc: first(CLDC_11), midp: first(MIDP_20) };
  }

  /** What this handset must be given to meet the requirements of these kinds. Every handset runs CLDC 1.1 code. */
  lackedBy(profile: Profile, needs: readonly Need[]): ApiList[] {
    if (profile.midp === '2.0' && this.namedApis.every((api) => hasApi(profile, api))) return [];
    const unmet = this.likelyRequirements.filter(
      (each) => needs.includes(each.need) && !isMet(each, profile),
    );
    const lacked = new Set(unmet.flatMap(({ providers }) => providers.slice(0, 1)));
    // The quick reading of a large application leaves out most of its members.
    if (profile.midp === '1.0' && this.text.isLarge) lacked.add(MIDP_20);
    return [MIDP_20, ...OPTIONAL_APIS].filter((list) => lacked.has(list));
  }
}

const known = new WeakMap<Suite, Needs>();

export function needsOf(suite: Suite): Needs {
  if (!known.has(suite)) known.set(suite, new Needs(suite));
  return known.get(suite)!;
}
