import { descriptorOf } from '#jvm/classfile/descriptors';
import { MethodBody, bodyOf } from '#jvm/ir/method-body';
import type { WaitingLoops } from '#jvm/ir/waiting-loops';
import type { Program } from '../program';
import {
  type Expression,
  type Routine,
  type Statement,
  countUses,
  definitionIn,
  isPure,
  isVariable,
  rewriteLists,
  statement,
} from '../tree';
import { simplifyGraph } from './conditions';
import {
  bindExceptions,
  copyEscapingExceptions,
  findFinallyBlocks,
  findSynchronizedBlocks,
} from './handlers';
import { findIdioms } from './idioms';
import { append } from './inlining';
import { CLASS } from './instructions';
import { tidyJumps } from './jumps';
import { undoOptimisations } from './optimisations';
import { structure } from './structure';
import { translate } from './translate';

/** Gives a routine its statements. It says whether they are a state machine. */
export function decompile(routine: Routine, { remarks }: Program, waitingLoops: WaitingLoops): boolean {
  const { method } = routine;
  if (method.isAbstract) return false;
  const code = method.body === null ? null : bodyOf(method);
  if (!(code instanceof MethodBody)) {
    const message = code?.getMessage() ?? `${method.qualifiedName} is native`;
    remarks.push({ place: method.qualifiedName, text: `It throws, as in the original: ${message}` });
    routine.body = [
      statement('throw', { kind: 'missing', type: 'Ljava/lang/Error;', operands: [], message }),
    ];
    return false;
  }
  const entry = translate(routine, code, waitingLoops.of(code));
  simplifyGraph(entry);
  const structured = structure(entry);
  bindExceptions(structured.body);
  let body = tidyJumps(structured.body);
  if (code.code.handlers.length > 0) {
    findFinallyBlocks(body);
    body = tidyJumps(findSynchronizedBlocks(body));
  }
  copyEscapingExceptions(body);
  routine.body = withoutDeadStores(body);
  findIdioms(routine);
  routine.body = undoOptimisations(routine.body);
  if (method.isSynchronized) {
    const named = descriptorOf(method.owner.name);
    const lock: Expression = method.isStatic
      ? { kind: 'class', type: CLASS, operands: [], named }
      : { kind: 'this', type: named, operands: [] };
    routine.body = [statement('synchronized', lock, routine.body)];
  }
  return structured.isStateMachine;
}

function withoutDeadStores(body: Statement[]): Statement[] {
  countUses(body);
  return rewriteLists(body, (list) => {
    const kept: Statement[] = [];
    for (const each of list) {
      const [variable, value] = definitionIn(each) ?? [];
      if (variable?.reads === 0 && (isPure(value!) || variable.name === '')) each.expression = value!;
      const [result, computed] = definitionIn(kept.at(-1)) ?? [];
      if (
        each.kind === 'return' &&
        result?.name === '' &&
        result.reads === 1 &&
        isVariable(each.expression, result)
      ) {
        kept.pop();
        each.expression = computed!;
      }
      // A loop's test is evaluated more than once, so nothing may move into it.
      if (each.kind === 'loop') kept.push(each);
      else append(kept, each);
    }
    return kept;
  });
}
