// A stream's calls are awaited if it may be a connection's. Those on resources and in memory return at once.
import { descriptorOf } from '#jvm/classfile/descriptors';
import type { Program } from '../program';
import { type Expression, type Variable, forEachExpression } from '../tree';
import { UnionFind } from '../union-find';
import { forEachFlow, signatureGroups, sourceOf } from './flows';

type Holder = Expression | Variable | typeof STORED;

/** Stands for every stream that is kept in an array or as an Object. */
const STORED = 'stored';

const WAITS = /^java\.lang\.(Thread\.(sleep|yield|join)|Object\.wait)$/;

export function hasTiming(program: Program, type: string): boolean {
  const found = program.classOf(type.replace(/^\[+/, ''));
  return found?.root.api != null && /^When\b/.test(program.api.classOf(found.root)?.typeParameters[0] ?? '');
}

/** Gives a test of whether a variable or an expression may hold a stream that has to be awaited. */
export function findAwaitedStreams(program: Program): (holder: Expression | Variable) => boolean {
  const sets = new UnionFind<Holder>();
  const sources: Holder[] = [];
  const isStream = ({ type }: Expression | Variable): boolean => hasTiming(program, type);
  const holderOf = (each: Expression | Variable): Holder =>
    each.type.startsWith('[') || !isStream(each) ? STORED : each;
  const join = (a: Expression | Variable, b: Expression | Variable | undefined): void => {
    if (b !== undefined && isStream(b)) sets.join(holderOf(a), holderOf(b));
  };
  const selves = new Map<unknown, Expression>();
  for (const routine of program.routines.values()) {
    for (const [first, own] of signatureGroups(program, routine)) join(first, own);
    forEachFlow(program, routine, (into, value) => join(into, value));
    const { owner } = routine.method;
    const self: Expression = { kind: 'this', type: descriptorOf(owner.name), operands: [] };
    // One of the JAR's own streams may wait by itself, as a pipe does.
    if (
      isStream(self) &&
      program.familyOf(routine.method).api &&
      [...program.reachedFrom(routine.body)].some(({ qualifiedName }) => WAITS.test(qualifiedName))
    )
      sources.push(selves.get(owner) ?? selves.set(owner, self).get(owner)!);
    forEachExpression(routine.body, (part) => {
      const isApiCall = part.kind === 'call' && part.method.isApi;
      if (part.kind === 'call' && part.how === 'constructor')
        for (const each of part.operands) join(part.operands[0], each);
      if (isApiCall && part.method.name !== '<init>')
        part.operands.forEach(
          (each, at) =>
            part.method.signature.parameters[at - 1] === 'Ljava/lang/Object;' &&
            isStream(each) &&
            sets.join(STORED, holderOf(each)),
        );
      if (!isStream(part)) return;
      join(part, sourceOf(program, part));
      if (part.kind === 'element' || (part.kind === 'cast' && !isStream(part.operands[0])))
        sets.join(STORED, holderOf(part));
      if (part.kind !== 'call' || part.how === 'new') for (const each of part.operands) join(part, each);
      if (isApiCall && program.api.overloadOf(part.method)?.result.includes("'awaited'")) sources.push(part);
      // All the instances of one of the JAR's own streams share their code.
      const own = program.classOf(part.type);
      if (own?.file) join(part, selves.get(own) ?? selves.set(own, part).get(own));
    });
  }
  const awaited = new Set(sources.map((each) => sets.find(each)));
  return (holder) => awaited.size > 0 && isStream(holder) && awaited.has(sets.find(holderOf(holder)));
}
