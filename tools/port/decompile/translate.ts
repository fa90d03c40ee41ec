import { readLines } from '#jvm/classfile/class-file';
import { THROWABLE, descriptorOf } from '#jvm/classfile/descriptors';
import { Op } from '#jvm/classfile/opcodes';
import type { MethodBody } from '#jvm/ir/method-body';
import { NULL, SECOND_HALF, isObject, isReturnAddress, isUninitialised } from '#jvm/ir/types';
import type { BasicBlock } from '#jvm/ir/verifier';
import type { WaitingLoop } from '#jvm/ir/waiting-loops';
import {
  type Expression,
  type Routine,
  Variable,
  assign,
  forEachExpression,
  read,
  rewriteExpressions,
  statement,
  staticCall,
} from '../tree';
import { Block } from './block';
import { InstructionReader, type Operand, type Translation } from './instructions';
import { Locals } from './locals';

/** A method's flow graph of statements. The entry has no predecessor. Each turn of a waiting loop ends in a yield. */
export function translate(
  { method, parameters }: Routine,
  body: MethodBody,
  waitingLoops: readonly WaitingLoop[],
): Block {
  const receiver = method.isStatic ? null : new Variable(descriptorOf(method.owner.name), 'parameter');
  const starts = readLines(body.code, method.owner.file!.pool);
  let line = 0;
  const lines = body.instructions.map((_, offset) => (line = starts.get(offset) ?? line));
  const translation: Translation = {
    body,
    locals: new Locals(body, receiver, parameters),
    lines,
    unmade: new Map(),
  };
  const blocks = new Map(body.blocks.map((source) => [source, new Block(source.start)]));
  const stacks = new Stacks(body);
  for (const source of body.flow.order) {
    const block = blocks.get(source)!;
    const reader = new InstructionReader(translation, source, block, []);
    stacks.enter(source, block, reader);
    reader.read();
    stacks.leave(source, reader);
    block.successors = source.successors.map((each) => blocks.get(each)!);
    block.catches = source.catches
      .filter(({ target }) => target !== source || mayThrow(body, source))
      .map(({ type, target }) => ({
        type: type === null ? THROWABLE : descriptorOf(type),
        target: blocks.get(target)!,
      }));
  }
  const entry = new Block(-1);
  entry.successors = [blocks.get(body.blocks[0])!];
  nameVariables(entry, [...blocks.values()], translation.locals, receiver);
  for (const { header, latches } of waitingLoops) {
    const turn = new Block(Math.max(...latches.map(({ end }) => end)) - 0.5);
    turn.statements = [
      statement('do', staticCall(method.owner.loader.load('java/lang/Thread').methods.get('yield.()V')!)),
    ];
    [turn.successors, turn.catches] = [
      [blocks.get(header)!],
      blocks
        .get(header)!
        .catches.filter((each) =>
          latches.every((latch) => blocks.get(latch)!.catches.some(({ target }) => target === each.target)),
        ),
    ];
    for (const latch of latches.map((each) => blocks.get(each)!))
      latch.successors = latch.successors.map((each) => (each === turn.successors[0] ? turn : each));
  }
  return entry;
}

/** Compilers let the handler of a `finally` or a `synchronized` cover its own first instructions, which cannot throw. */
function mayThrow(body: MethodBody, block: BasicBlock): boolean {
  return body
    .instructionsOf(block)
    .some(({ opcode }) => ![Op.ASTORE, Op.ALOAD, Op.MONITOREXIT, Op.JSR].includes(opcode));
}

function nameVariables(
  entry: Block,
  blocks: readonly Block[],
  locals: Locals,
  receiver: Variable | null,
): void {
  const merged = locals.finish();
  const statements = blocks.flatMap(({ statements, exit }) =>
    exit === null ? statements : [...statements, exit],
  );
  let replacesReceiver = false;
  forEachExpression(statements, (part) => {
    if (part.kind === 'variable') part.variable = merged(part.variable);
    else if (part.kind === 'assign')
      replacesReceiver ||= part.operands[0].kind === 'variable' && part.operands[0].variable === receiver;
  });
  if (receiver === null) return;
  const self: Expression = { kind: 'this', type: receiver.type, operands: [] };
  // An optimiser may use slot 0 again once it is done with `this`.
  const copy = new Variable(NULL, 'local');
  if (replacesReceiver) entry.statements.push(statement('do', assign(read(copy), self)));
  rewriteExpressions(statements, (part) =>
    part.kind !== 'variable' || part.variable !== receiver
      ? part
      : replacesReceiver
        ? read(copy)
        : { ...self },
  );
}

/** Carries what is on the stack from block to block. Where paths bring different values, a variable takes them. */
class Stacks {
  readonly #predecessors = new Map<BasicBlock, BasicBlock[]>();
  readonly #left = new Map<BasicBlock, InstructionReader>();
  readonly #joins = new Map<BasicBlock, Map<number, Variable>>();
  readonly #handlers = new Set<BasicBlock>();

  constructor(body: MethodBody) {
    for (const block of body.blocks) this.#predecessors.set(block, []);
    for (const block of body.blocks) {
      for (const next of new Set(block.successors)) this.#predecessors.get(next)!.push(block);
      for (const { target } of block.catches) this.#handlers.add(target);
    }
  }

  enter(source: BasicBlock, block: Block, reader: InstructionReader): void {
    const predecessors = this.#predecessors.get(source)!;
    const earlier = predecessors.flatMap((each) => this.#left.get(each) ?? []);
    const isComplete = earlier.length === predecessors.length && !this.#handlers.has(source);
    const joins = new Map<number, Variable>();
    this.#joins.set(source, joins);
    source.stack.forEach((type, at) => {
      const first: Operand | undefined = earlier[0]?.stack[at];
      if (type === SECOND_HALF || isReturnAddress(type)) reader.stack[at] = null;
      else if (isUninitialised(type) || (isComplete && earlier.every(({ stack }) => stack[at] === first)))
        reader.stack[at] = first!;
      else {
        const variable = new Variable(isObject(type) ? NULL : type, 'temporary');
        joins.set(at, variable);
        if (isComplete || this.#handlers.has(source)) reader.stack[at] = read(variable);
        else reader.push(read(variable));
      }
    });
    if (this.#handlers.has(source)) block.caught = joins.get(0)!;
    for (const each of earlier) hand(each, joins);
  }

  leave(source: BasicBlock, reader: InstructionReader): void {
    this.#left.set(source, reader);
    for (const next of new Set(source.successors)) hand(reader, this.#joins.get(next));
  }
}

function hand(reader: InstructionReader, joins: ReadonlyMap<number, Variable> = new Map()): void {
  for (const [at, variable] of joins) reader.emit(assign(read(variable), { ...reader.stack[at]! }));
}
