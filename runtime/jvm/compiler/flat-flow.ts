import type { Block } from './blocks';
import { type BlockText, type ControlFlow, cases, chargeOf } from './control-flow';

/** One switch in a loop, for methods that nest too deeply for labels. */
export class FlatFlow implements ControlFlow {
  readonly #next = new Map<Block, Block>();

  constructor(private readonly order: readonly Block[]) {
    order.forEach((block, index) => this.#next.set(block, order[index + 1]));
  }

  addEntry(): void {}

  jump(from: Block, to: Block, cycles: number, before: string, last: boolean): string {
    return chargeOf(cycles) + before + (last && this.#next.get(from) === to ? '' : `p=${to.id};continue F;`);
  }

  render(parts: (block: Block) => BlockText): string {
    const texts = this.order.map((block, index) => {
      const { check, first, resumed } = parts(block);
      return `case ${index === 0 ? 0 : block.id}:${check}${first}${cases(resumed)}`;
    });
    return `F:for(;;)switch(p){${texts.join('')}}`;
  }
}
