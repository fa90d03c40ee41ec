import { classNameIn, dotted } from '#jvm/classfile/descriptors';
import type { JavaMethod } from '#jvm/link/members';
import type { Program } from '../program';
import { type Expression, type Variable, forEachExpression } from '../tree';
import { Blocking } from './blocking';
import { findSafeElements } from './bounds';
import { Checks } from './checks';
import { Constructors } from './constructors';
import { Initialisers } from './initialisers';
import { findTimes } from './longs';
import { Magnitudes } from './magnitudes';
import { findNegativeZeros } from './negative-zeros';
import { findAwaitedStreams } from './streams';
import { inferTypes } from './types';

/** What is known of the whole program. */
export interface Analyses {
  readonly program: Program;
  /** The initialisers and constructors that `Class.forName` and `newInstance` may run. */
  readonly byName: ReadonlySet<JavaMethod>;
  readonly initialisers: Initialisers;
  readonly isAwaitedStream: (holder: Expression | Variable) => boolean;
  readonly blocking: Blocking;
  readonly constructors: Constructors;
  readonly magnitudes: Magnitudes;
  readonly mayBeNegativeZero: (part: Expression) => boolean;
  readonly checks: Checks;
  readonly safeElements: ReadonlySet<Expression>;
}

/** Analyses a decompiled program. `entries` are the constructors of its midlets. */
export function analyse(program: Program, entries: readonly JavaMethod[]): Analyses {
  for (const routine of program.routines.values()) inferTypes(program, routine);
  findTimes(program);
  const byName = linkReflection(program);
  const initialisers = new Initialisers(program, [...entries, ...byName]);
  const isAwaitedStream = findAwaitedStreams(program);
  const blocking = new Blocking(program, isAwaitedStream);
  const magnitudes = new Magnitudes(program, initialisers.values);
  return {
    program,
    byName,
    initialisers,
    isAwaitedStream,
    blocking,
    magnitudes,
    mayBeNegativeZero: findNegativeZeros(program),
    checks: new Checks(program),
    safeElements: findSafeElements(program, initialisers.values),
    constructors: new Constructors(program, blocking),
  };
}

/** Makes `forName` a call of every initialiser that a string or a class literal names, and `newInstance` one of every plain constructor. */
function linkReflection(program: Program): Set<JavaMethod> {
  const calls: (Expression & { kind: 'call' })[] = [];
  const texts = new Set<unknown>();
  for (const { body } of program.routines.values()) {
    forEachExpression(body, (part) => {
      if (part.kind === 'constant') texts.add(part.value);
      if (part.kind === 'class') texts.add(dotted(classNameIn(part.named)));
      if (
        part.kind === 'call' &&
        /^java\.lang\.Class\.(forName|newInstance)$/.test(part.method.qualifiedName)
      )
        calls.push(part);
    });
  }
  const isComputed = calls.some(({ method, operands }) =>
    method.name === 'forName'
      ? operands[0].kind !== 'constant'
      : operands[0].kind === 'call' && operands[0].method.name === 'getClass',
  );
  const named = program.classes.filter(
    (type) =>
      type.root.name !== 'javax/microedition/midlet/MIDlet' && (isComputed || texts.has(dotted(type.name))),
  );
  for (const call of calls) {
    call.targets = named.flatMap(
      (type) =>
        (call.method.name === 'forName'
          ? type.initialiser
          : !type.isAbstract && type.methods.get('<init>.()V')) || [],
    );
  }
  return new Set(calls.flatMap(({ targets }) => targets));
}
