import { ByteReader } from '../classfile/byte-reader';
import { BIT_OPERATORS } from './arithmetic';
import type { Block } from './blocks';
import { RELATIONS } from './branches';
import { type Narrow, anyInt, combine, constantOf, maskOf, select } from './narrow-values';
import type { Translation } from './translate';

/** Both arms of every branch run, which pays only where they are short. */
const MAX_CYCLES = 80;
/** Longs start each turn with no more bits than this, so that the sum of two fits an int. */
const LONG_BITS = 30;

type Locals = Map<number, Narrow>;
type Comparison = [left: Narrow, relation: string, right: Narrow];

class Unsuitable extends Error {}
/** Made once, because an error's stack is slow to capture. */
let unsuitable: Unsuitable | undefined;

function need(holds: unknown): asserts holds {
  if (!holds) throw (unsuitable ??= new Unsuitable());
}

/**
 * A second version of a loop that only computes on its variables, such as a square root or a checksum bit by
 * bit, whose branches the host's processor cannot predict. It runs both arms and chooses by a mask, with each
 * long as one int. A turn that leaves the loop, needs wider longs or may run out of fuel changes nothing, and
 * is left to the ordinary version. Gives no text for any other loop.
 */
export function maskedLoop(translation: Translation, blocks: ReadonlySet<Block>): string {
  const all = [...blocks];
  const cycles = all.reduce((sum, block) => sum + block.cycles, 0);
  if (cycles > MAX_CYCLES || all.some((block) => block.stack.length > 0 || block.extraCycles > 0)) return '';
  if (translation.method.owner.machine.phone.cpu.profiler !== null) return '';
  try {
    return new MaskedLoop(translation, blocks, all[0]).write(cycles);
  } catch (error) {
    if (error instanceof Unsuitable) return '';
    throw error;
  }
}

class MaskedLoop {
  /** The variables that the loop uses, as a turn finds them. */
  readonly #inputs: Locals = new Map();
  readonly #costs: string[] = [];
  #text = '';
  #names = 0;

  constructor(
    private readonly translation: Translation,
    private readonly blocks: ReadonlySet<Block>,
    private readonly head: Block,
  ) {}

  write(mostCycles: number): string {
    const locals: Locals = new Map();
    let block = this.head;
    do block = this.#pass(block, locals);
    while (block !== this.head);
    const changed = [...locals].filter(([index]) => this.head.locals[index] === 'I');
    const unsure = changed.filter(([, { isLong, min, max }]) => isLong && (min < 0 || max >= 2 ** LONG_BITS));
    const longs = [...this.#inputs].filter(
      ([index, { isLong }]) => isLong && this.head.locals[index] === 'I',
    );
    const highs = longs.map(([index]) => `i${index + 1}`).join('|');
    const wide = (values: [number, Narrow][]): string =>
      `(${values.map(([, { code }]) => code).join('|')})>>>${LONG_BITS}!==0`;
    const guard = longs.length === 0 ? '' : `if((${highs})===0&&!(${wide(longs)}))`;
    const check = unsure.length === 0 ? '' : `if(${wide(unsure)})break;`;
    const stores = changed.map(([index, { code }]) => `i${index}=${code};`).join('');
    return `${guard}while(c>=${mostCycles}){${this.#text}${check}${stores}c=c-${this.#costs.join('-')}|0}`;
  }

  /** Writes a block, with the arms of its branch. Gives the block that follows. */
  #pass(block: Block, locals: Locals): Block {
    const { exit } = block;
    const comparison = this.#run(block, locals);
    this.#costs.push(`${block.cycles}`);
    if (exit.kind === 'jump') return exit.target;
    need(exit.kind === 'branch' && comparison);
    const { taken, target } = exit;
    if (this.blocks.has(taken) && this.blocks.has(target))
      return this.#choose(comparison, [taken, target], locals);
    const [left, relation, right] = comparison;
    const stays = this.blocks.has(taken);
    this.#text += `if(${stays ? '!' : ''}(${left.code}${relation}${right.code}))break;`;
    return stays ? taken : target;
  }

  /** Each arm must be one block that goes on to where they join, or that place itself. */
  #choose(comparison: Comparison, arms: [Block, Block], locals: Locals): Block {
    const after = (arm: Block): Block | null =>
      arm !== this.head && arm.exit.kind === 'jump' ? arm.exit.target : null;
    const join = [...arms, after(arms[0])].find((next) =>
      arms.every((arm) => arm === next || after(arm) === next),
    );
    need(join);
    const mask = this.#bind(anyInt(maskOf(...comparison))).code;
    const [first, second] = arms.map((arm) => {
      const own = new Map(locals);
      if (arm !== join) this.#run(arm, own);
      return { own, cycles: constantOf(arm === join ? 0 : arm.cycles, false) };
    });
    for (const [index, { isLong }] of new Map([...first.own, ...second.own])) {
      const [a, b] = [first, second].map(({ own }) => this.#load(own, index, isLong));
      if (a !== b) locals.set(index, this.#bind(select(mask, a, b)));
    }
    this.#costs.push(select(mask, first.cycles, second.cycles).code);
    return join;
  }

  /** Follows a block's instructions, and gives what its branch compares. */
  #run(block: Block, locals: Locals): Comparison | null {
    const reader = new ByteReader(this.translation.code.bytes);
    const stack: Narrow[] = [];
    const pop = (isLong: boolean): Narrow => {
      need(stack.at(-1)?.isLong === isLong);
      return stack.pop()!;
    };
    reader.at = block.start;
    for (let count = block.cycles; count > 0; count--) {
      const opcode = reader.u1();
      const isLong = opcode % 2 === 1;
      if (opcode <= 20) stack.push(this.#constant(opcode, reader));
      else if (opcode <= 22) stack.push(this.#load(locals, reader.u1(), opcode === 22));
      else if (opcode >= 26 && opcode <= 33) stack.push(this.#load(locals, (opcode - 26) & 3, opcode >= 30));
      else if (opcode === 54 || opcode === 55) this.#store(locals, reader.u1(), pop(isLong));
      else if (opcode >= 59 && opcode <= 66) this.#store(locals, (opcode - 59) & 3, pop(opcode >= 63));
      else if ([96, 97, 100, 101].includes(opcode) || (opcode >= 120 && opcode <= 131)) {
        const operator = opcode >= 120 ? BIT_OPERATORS[(opcode - 120) >> 1] : opcode >= 100 ? '-' : '+';
        const right = pop(isLong && operator.length === 1);
        const result = combine(pop(isLong), operator, right);
        need(result);
        stack.push(result);
      } else if (opcode === 132) {
        const index = reader.u1();
        this.#store(
          locals,
          index,
          combine(this.#load(locals, index, false), '+', constantOf(reader.s1(), false))!,
        );
      } else if (opcode === 148) {
        const branch = reader.u1();
        need(count === 2 && branch >= 153 && branch <= 158);
        const right = pop(true);
        return [pop(true), RELATIONS[branch - 153], right];
      } else if (opcode >= 153 && opcode <= 164) {
        const right = opcode <= 158 ? constantOf(0, false) : pop(false);
        return [pop(false), RELATIONS[(opcode - 153) % 6], right];
      } else need(opcode === 167);
    }
    return null;
  }

  #constant(opcode: number, reader: ByteReader): Narrow {
    if (opcode >= 2 && opcode <= 8) return constantOf(opcode - 3, false);
    if (opcode === 9 || opcode === 10) return constantOf(opcode - 9, true);
    need(opcode >= 16);
    if (opcode <= 17) return constantOf(opcode === 16 ? reader.s1() : reader.s2(), false);
    const constant = this.translation.method.owner.file!.pool.constant(
      opcode === 18 ? reader.u1() : reader.u2(),
    );
    if (constant.kind === 'I') return constantOf(constant.value, false);
    need(constant.kind === 'J' && constant.high === constant.low >> 31);
    return constantOf(constant.low, true);
  }

  #load(locals: Locals, index: number, isLong: boolean): Narrow {
    const input = this.#input(index, isLong);
    return locals.get(index) ?? input;
  }

  #store(locals: Locals, index: number, value: Narrow): void {
    this.#input(index, value.isLong);
    locals.set(index, this.#bind(value));
  }

  /** A slot must hold one kind of value throughout the loop. One that is unset at the head reads as 0. */
  #input(index: number, isLong: boolean): Narrow {
    const inputs = this.#inputs;
    if (!inputs.has(index)) {
      const isSet = this.head.locals[index] === 'I';
      need(!inputs.get(index - 1)?.isLong);
      need(!isLong || (!inputs.has(index + 1) && isSet === (this.head.locals[index + 1] === 'I')));
      const code = isSet ? `i${index}` : '0';
      inputs.set(index, isLong ? { code, isLong, min: 0, max: 2 ** LONG_BITS - 1 } : anyInt(code));
    }
    need(inputs.get(index)!.isLong === isLong);
    return inputs.get(index)!;
  }

  #bind(value: Narrow): Narrow {
    const code = `s${this.#names++}`;
    this.#text += `var ${code}=${value.code};`;
    return { ...value, code };
  }
}
