import { type BlockWriter, lineMark } from './block-writer';
import { isAtom } from './operands';
import type { Translation } from './translate';

/** Longer methods are left to the engine, which inlines only as much as its budget allows. */
const MAX_CYCLES = 40;
const NAME = /\b[ixatk]\d+\b/g;

/**
 * Writes a short leaf with no branches in place of its call, and gives the expressions of its result.
 * A loop round such calls can then stay tight. Gives null if the method is not of that kind.
 */
export function inline(writer: BlockWriter, callee: Translation, values: readonly string[]): string[] | null {
  const [, body, ...others] = callee.layout.order;
  const { exit, cycles } = body;
  if (others.length > 0 || exit.kind !== 'leave' || exit.values === undefined || cycles > MAX_CYCLES)
    return null;
  if (callee.leafCycles === null || callee.makesObject) return null;
  const text = body.parts[0] as string;
  const names = new Map<string, string>();
  callee.parameters.forEach((name, index) => {
    const isShared = isAtom(values[index]) && !text.includes(`${name}=`);
    names.set(name, isShared ? values[index] : writer.compute(values[index]));
  });
  const rename = (name: string): string => {
    if (!names.has(name)) {
      names.set(
        name,
        name[0] === 'k' ? writer.scope.name(callee.scope.valueNamed(name)) : writer.temporary(),
      );
    }
    return names.get(name)!;
  };
  if (text !== '') {
    const within = `\n/*${writer.line} ${writer.machine.traces.numberOf(callee.method)}:`;
    writer.emit(
      (lineMark(body.line) + text.replace(NAME, rename)).replaceAll('\n/*', within) + lineMark(writer.line),
    );
  }
  const { profiler } = writer.machine.phone.cpu;
  if (profiler !== null) {
    const [own, caller] = [callee, writer].map(({ method }) =>
      writer.scope.name(profiler.method(method.qualifiedName)),
    );
    writer.emit(`${own}.calls++;${own}.cycles+=${cycles};${caller}.cycles-=${cycles};`);
  }
  writer.block.cycles += cycles;
  writer.block.extraCycles += body.extraCycles;
  writer.block.callsOut ||= body.callsOut;
  return exit.values.map((code) => code.replace(NAME, rename));
}
