import type { Block } from './blocks';
import { type Count, countOf, hoistSums } from './induction';
import { maskedLoop } from './masked-loop';
import { literal } from './operands';
import type { Pins } from './pins';
import type { Translation } from './translate';

/** A body is repeated until that has added this many bytecodes, or made this many copies. */
const UNROLLED_CYCLES = 400;
const MAX_COPIES = 8;
/** A read of a field of the first variable, or of a static one. */
const FIELD_LOAD = /=(a0|k\d+)\.(f\d+[ah]?);/g;
const CHARGE = /\$meter\.fuel-=(\w+);/g;

/**
 * An innermost loop that calls nothing. It keeps the fuel in the variable `c`, and looks at the clock outside
 * the loop that the engine sees. Each turn of that costs as much as a short body, so a body with one path
 * is repeated; `u` then holds the cycles of the copies that have run in this turn. Fields that it only reads are
 * loaded once a time slice, during which no other thread runs.
 */
export class TightLoop {
  readonly #exits: string[] = [];
  readonly #cycles: number;
  readonly #copies: number;
  readonly #hasOnePath: boolean;

  /** `spareCycles` is how many bytecodes its copies may add. */
  constructor(
    private readonly blocks: ReadonlySet<Block>,
    spareCycles: number,
    private readonly translation: Translation,
  ) {
    const all = [...blocks];
    this.#hasOnePath = all.every((block) => block.successors.filter((next) => blocks.has(next)).length === 1);
    const room = this.#hasOnePath ? Math.min(UNROLLED_CYCLES, spareCycles) : 0;
    this.#cycles = all.reduce((sum, block) => sum + block.cycles, 0);
    this.#copies = Math.min(MAX_COPIES, 1 + Math.floor(room / this.#cycles));
  }

  get addedCycles(): number {
    return (this.#copies - 1) * this.#cycles;
  }

  get nesting(): number {
    return this.#exits.length;
  }

  /** The statements of an edge from one of its blocks, which costs `cycles` and ends with `transfer`. */
  edge(to: Block, cycles: number, transfer: string): string {
    const charge = cycles === 0 ? '' : `c=c-${literal(cycles)}|0;`;
    if (this.blocks.has(to)) return this.#copies > 1 ? transfer : charge + transfer;
    // The copies share their exits, because the engine discards its code at each that is first taken.
    this.#exits.push(`${charge}$meter.fuel=${this.#copies > 1 ? 'c-u' : 'c'};${transfer}`);
    return `break X${this.#exits.length - 1};`;
  }

  /** `body` goes round again by `break N`. */
  render(check: string, body: string, pins: Pins): string {
    const holders = new Map<string, string>();
    const hoist = (text: string): string =>
      text.replace(FIELD_LOAD, (load, holder: string, field: string) => {
        if ((holder === 'a0' && !this.translation.hasThis) || body.includes(`.${field}=`)) return load;
        holders.set(field, holder);
        return `=${field};`;
      });
    const turn = `N:{${hoist(body).replace(CHARGE, 'c=c-$1|0;')}}`;
    const [head] = this.blocks;
    const count = this.#copies > 1 ? countOf(head, this.blocks, hoist(head.parts[0] as string), turn) : null;
    const loads = Array.from(holders, ([field, holder]) => `var ${field}=${holder}.${field};`).join('');
    const batches = count === null ? '' : this.#batches(count, turn, holders, pins);
    const turns = this.#copies > 1 ? this.#repeat(turn, count === null ? this.#copies : 1) : turn;
    const masked = this.#hasOnePath ? '' : maskedLoop(this.translation, this.blocks);
    const loop = `for(;;){${check}${loads}c=$meter.fuel;${batches}do{${masked}${turns}}while(c>=0);$meter.fuel=c}`;
    return this.#exits.reduce((inner, exit, index) => `X${index}:{${inner}}${exit}`, loop);
  }

  #repeat(turn: string, copies: number): string {
    const turns = Array.from({ length: copies }, (_, index) => `u=${index * this.#cycles};${turn}`);
    return `${turns.join('')}c=c-${copies * this.#cycles}|0`;
  }

  /**
   * Runs several turns at a time with one test, while the count and the fuel allow them all. So the thread is
   * pre-empted at the same turn whether or not they run.
   */
  #batches(count: Count, turn: string, holders: ReadonlyMap<string, string>, pins: Pins): string {
    const [sums, regrouped] = hoistSums(turn.replace(count.branch, count.passed));
    let text = regrouped;
    const guards: string[] = [];
    for (const [field, holder] of holders) {
      const pinned = pins.of(holder, field);
      if (pinned === null) continue;
      guards.push(`${field}===${pinned}`);
      text = text.replaceAll(`=${field};`, `=${pinned};`);
    }
    const most = [...this.blocks].reduce((sum, block) => sum + block.extraCycles, this.#cycles);
    const stop = `if(!(c>=${this.#copies * most}&&${count.allows(this.#copies)}))break;`;
    return `if(${guards.join('&&') || true}){${sums}for(;;){${count.setUp}${stop}${this.#repeat(text, this.#copies)}}}`;
  }
}
