import { leaveAt, lineMark, variablesIn } from './block-writer';
import type { Block, Catch, Point } from './blocks';
import { withLocalConstants } from './constants';
import { type BlockText, type ControlFlow, chargeOf } from './control-flow';
import { FlatFlow } from './flat-flow';
import { Pins } from './pins';
import { StructuredFlow } from './structured-flow';
import { instanceTest } from './type-tests';
import type { Translation } from './translate';

/** What it costs to find a handler. */
const CATCH_CYCLES = 100;
/** The engine does not optimise very long functions, so a method's loops share this budget. */
const MAX_UNROLLED_CYCLES = 1200;

/**
 * A method as the text of a function. The plain version starts at the top. The resuming version has the
 * same structure, but restores a saved frame and enters at its point.
 */
export function writeFunction(translation: Translation, resuming: boolean): string {
  const { body, order } = translation.layout;
  // Initialisers seldom run twice.
  const spareCycles = translation.method.name.startsWith('<') ? 0 : MAX_UNROLLED_CYCLES;
  const pins = new Pins(translation);
  const write = (flow: ControlFlow): string | null =>
    new FunctionWriter(translation, flow, resuming).write(pins);
  return (
    (body && write(new StructuredFlow(body, spareCycles, translation, pins))) ?? write(new FlatFlow(order))!
  );
}

class FunctionWriter {
  /**
   * The cycles that have been run but not charged when each block starts. Every path is charged exactly,
   * but only where it leaves the method, goes round a loop or joins a cheaper one.
   */
  readonly #owed = new Map<Block, number>();
  /** The variable `h` holds the index of the present block's list of handlers. */
  readonly #handlerLists: (readonly Catch[])[] = [[]];
  readonly #handlerIndex = new Map<Block, number>();
  readonly #restores: string[] = [];
  readonly #account: string | null;

  constructor(
    private readonly translation: Translation,
    private readonly flow: ControlFlow,
    private readonly resuming: boolean,
  ) {
    const { method, scope } = translation;
    const { profiler } = method.owner.machine.phone.cpu;
    this.#account = profiler && scope.name(profiler.method(method.qualifiedName));
    this.#settleDebts();
    this.#numberHandlers();
  }

  write(pins: Pins): string | null {
    const { translation, resuming } = this;
    const texts = new Map(translation.layout.order.map((block) => [block, this.#block(block)]));
    let body = this.flow.render((block) => texts.get(block)!);
    if (body === null) return null;
    if (resuming) body = `if(failed){failed=false;throw r}${body}`;
    if (this.#handlerLists.length > 1 || translation.isSynchronized)
      body = `for(;;)try{${body}}catch(e){${this.#catch()}}`;
    const parameters = resuming ? ['p', 'v', 'r', 'failed'] : [...translation.parameters, 'd'];
    const variables = new Set([...translation.parameters, ...translation.declared, ...translation.extras]);
    for (const name of parameters) variables.delete(name);
    if (!resuming && /\bp[=)]/.test(body)) variables.add('p=0');
    if (this.#handlerLists.length > 1) variables.add('h=0');
    variables.add('c').add('u');
    const count = this.#account === null ? '' : `${this.#account}.calls++;`;
    // The engine converts an argument at each use, by way of a double, unless it is told that it is an int.
    const ints = translation.parameters.map((name) => (name[0] === 'i' ? `${name}|=0;` : '')).join('');
    const start = resuming ? `switch(p){${this.#restores.join('')}}` : count + ints;
    return `function(${parameters.join()}){var ${[...variables].join()};${start}${pins.prologue}${withLocalConstants(translation.layout.body, body)}}`;
  }

  #settleDebts(): void {
    const { order } = this.translation.layout;
    for (const block of order) for (const { target } of block.catches) this.#owed.set(target, 0);
    const passed = new Set<Block>();
    for (const block of order) {
      if (!this.#owed.has(block)) this.#owed.set(block, 0);
      passed.add(block);
      const owed = this.#owedAfter(block);
      for (const next of block.successors) {
        if (!passed.has(next)) this.#owed.set(next, Math.min(owed, this.#owed.get(next) ?? owed));
      }
    }
  }

  #owedAfter(block: Block): number {
    return this.#owed.get(block)! + block.cycles;
  }

  #numberHandlers(): void {
    const indexes = new Map([['', 0]]);
    for (const block of this.translation.layout.order) {
      const key = block.catches.map(({ type, target }) => `${target.id} ${type?.name}`).join();
      if (!indexes.has(key)) indexes.set(key, this.#handlerLists.push(block.catches) - 1);
      this.#handlerIndex.set(block, indexes.get(key)!);
      for (const { target } of block.catches) this.flow.addEntry(target, target.id);
    }
  }

  #catch(): string {
    const { scope, method, isSynchronized } = this.translation;
    const arms = this.#handlerLists.map((catches, index) => {
      const tests = catches.map(({ type, target }) => {
        const enter = `b0=e;p=${target.id};${this.#setHandlers(target)}${this.#charge(CATCH_CYCLES)}continue;`;
        return type === null ? enter : `if(${instanceTest(type, 'e', scope)}){${enter}}`;
      });
      return index === 0 ? '' : `case ${index}:${tests.join('')}break;`;
    });
    const { machine } = method.owner;
    if (arms.length > 1) this.translation.declared.add('b0');
    const search =
      arms.length > 1 ? `e=${scope.name(machine.traces)}.caught(e);switch(h){${arms.join('')}}` : '';
    return `${search}${isSynchronized ? `if(lock)${scope.name(machine.monitors)}.exit(lock);` : ''}throw e`;
  }

  #setHandlers(block: Block): string {
    return this.#handlerLists.length > 1 ? `h=${this.#handlerIndex.get(block)};` : '';
  }

  #block(block: Block): BlockText {
    let check = '';
    if (this.translation.layout.checked.has(block)) {
      const { locals, stack, id, line } = block;
      const variables = [
        ...variablesIn(locals, 'local'),
        ...variablesIn(stack, 'stack'),
        ...this.translation.extras,
      ];
      const point = { id, line, variables, result: null };
      this.#addPoint(block, point);
      check = `if($meter.fuel<0&&$endSlice())${leaveAt(point, this.translation)}`;
    }
    const pieces: [number, string][] = [[0, this.#mark(block.line)]];
    for (const part of block.parts) {
      if (typeof part === 'string') pieces.at(-1)![1] += part;
      else if (this.#addPoint(block, part)) pieces.push([part.id, '']);
    }
    pieces.at(-1)![1] += this.#exit(block);
    return { check, first: pieces[0][1], resumed: pieces.slice(1) };
  }

  #mark(line: number): string {
    return line === 0 ? '' : lineMark(line);
  }

  /** Says whether the point is an entry of this version. */
  #addPoint(block: Block, point: Point): boolean {
    this.translation.points.set(point.id, point);
    if (!this.resuming) return false;
    const variables = point.variables
      .map((name, index) => `${name}=v[${index}]${/^[ij]/.test(name) ? '|0' : ''};`)
      .join('');
    const result = point.result === null ? '' : `${point.result}=r;`;
    this.#restores.push(`case ${point.id}:${variables}${result}${this.#setHandlers(block)}break;`);
    this.flow.addEntry(block, point.id);
    return true;
  }

  #exit(block: Block): string {
    const { exit } = block;
    switch (exit.kind) {
      case 'leave':
        return this.#charge(this.#owedAfter(block)) + exit.code;
      case 'jump':
        return this.#edge(block, exit.target, true);
      case 'branch':
        return `if(${exit.test}){${this.#edge(block, exit.taken, false)}}${this.#edge(block, exit.target, true)}`;
      case 'switch': {
        const arms = [...exit.cases].map(
          ([target, keys]) => keys.map((key) => `case ${key}:`).join('') + this.#edge(block, target, false),
        );
        return `switch(${exit.value}){${arms.join('')}}${this.#edge(block, exit.target, true)}`;
      }
    }
  }

  #edge(from: Block, to: Block, last: boolean): string {
    const cycles = this.#owedAfter(from) - this.#owed.get(to)!;
    const handlers = this.#handlerIndex.get(from) === this.#handlerIndex.get(to) ? '' : this.#setHandlers(to);
    return this.flow.jump(from, to, cycles, this.#book(cycles) + handlers, last);
  }

  #charge(cycles: number): string {
    return chargeOf(cycles) + this.#book(cycles);
  }

  #book(cycles: number): string {
    return this.#account === null || cycles === 0 ? '' : `${this.#account}.cycles+=${cycles};`;
  }
}
