// A compiler puts a constant's value in place of its name. This finds the name again, where there is evidence for it.
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField } from '#jvm/link/members';
import { statedValue } from '../decompile/instructions';
import type { Program } from '../program';
import { TIME } from '../tree';
import { wordsOf } from './comments';
import { isShort } from './identifiers';

/** A number above this is unlikely to be in two places by chance. */
const LARGEST_COMMON = 0xffff;
const SHORTEST_RARE_TEXT = 4;

/** What the code round a value says about it. */
export interface Evidence {
  readonly user: JavaClass;
  /** The Java source of its statement. */
  readonly source?: string;
  /** The name of what it is assigned to or compared with. */
  readonly partner?: string;
}

export class OwnConstants {
  readonly #byValue = new Map<unknown, JavaField[]>();

  constructor(program: Program, assigned: ReadonlySet<JavaField>) {
    for (const field of program.classes.flatMap(({ fields }) => [...fields.values()])) {
      const stated = field.info.descriptor === 'Z' || assigned.has(field) ? undefined : statedValue(field);
      if (stated?.kind !== 'constant') continue;
      const isTime = program.variableOf(field).type === TIME;
      const value = isTime ? Number(stated.value) : stated.value;
      if (!this.#byValue.get(value)?.push(field)) this.#byValue.set(value, [field]);
    }
  }

  find(value: number | bigint | string, { user, source, partner = '' }: Evidence): JavaField | undefined {
    const fields = this.#byValue.get(value) ?? [];
    const isRare =
      typeof value === 'string'
        ? value.length >= SHORTEST_RARE_TEXT
        : Math.abs(Number(value)) > LARGEST_COMMON;
    const words = fields.length > 0 && source !== undefined ? wordsOf(source) : undefined;
    const fitting = fields.filter(({ info: { name } }) => {
      if (words !== undefined) return words.includes(name) && !words.includes(String(value));
      // STATE_MENU belongs with `gameState`.
      const kind = /^([A-Z]{3,})_/.exec(name)?.[1].toLowerCase();
      return !isShort(name) && (isRare || (kind !== undefined && partner.toLowerCase().endsWith(kind)));
    });
    const own = fitting.filter(({ owner }) => user.ancestors.has(owner));
    const [found, rival] = own.length > 0 ? own : fitting;
    return rival === undefined ? found : undefined;
  }
}
