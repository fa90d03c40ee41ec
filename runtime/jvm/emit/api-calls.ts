// The JavaScript that does what `ApiCall.call` does, with the API's result in the variable `r`.
import { HAS_MONITOR, PhonePromise } from '#kernel';
import type { ApiCall } from '../bridge/api-call';
import { asInt } from '../bridge/conversions';
import { holdWhileBlocked } from '../bridge/synchronized-calls';
import { mayCallBack } from '../link/api-facts';
import { ApiAccessor } from '../link/resolution';
import { objectMethodOf } from './object-methods';
import type { Names } from './scope';

/**
 * `args` has the receiver first, and both halves of a `long` as one. `block` gives the statement for a call that has
 * blocked. `run` stands in for the function that is the call's target.
 */
export function apiCallOf(
  call: ApiCall,
  args: readonly string[],
  names: Names,
  block: () => string,
  run?: unknown,
): string {
  const { method } = call;
  const [receiver] = args;
  const general = (): string => `${names.name(call)}.invoke([${args.join()}])`;
  const unlessBlocked = (): string => {
    const { result } = method;
    const test = result === 'V' ? 'r!==void 0&&' : result.length === 1 ? "typeof r==='object'&&" : '';
    return `if(${test}r instanceof ${names.name(PhonePromise)})${block()}`;
  };
  if (!call.isDirect) return `r=${general()};${unlessBlocked()}`;
  const mayBlock = !(method instanceof ApiAccessor) && mayCallBack(method);
  const isLocked = (): string => `${receiver}[${names.name(HAS_MONITOR)}]===true`;
  const direct = directCall(call, args, names, run);
  if (call.synchronizedIn.length > 0) return `r=${isLocked()}?${general()}:${direct};${unlessBlocked()}`;
  if (!call.isSynchronized || method.makesObject) return `r=${direct};${mayBlock ? unlessBlocked() : ''}`;
  return mayBlock
    ? `r=${isLocked()}?${general()}:${names.name(holdWhileBlocked)}(${receiver},${direct});${unlessBlocked()}`
    : `if(${isLocked()}){r=${general()};${unlessBlocked()}}else r=${direct};`;
}

/** The result as Java has it. */
export function apiResultOf({ convertResult }: ApiCall, receiver: string, names: Names): string {
  if (convertResult === null) return 'r';
  return convertResult === asInt ? 'r|0' : `${names.name(convertResult)}(r,${receiver})`;
}

function directCall(
  { machine, method, target, conversions }: ApiCall,
  args: readonly string[],
  names: Names,
  run: unknown,
): string {
  const passed = args
    .slice(method.isStatic ? 0 : 1)
    .map((arg, index) => (conversions[index] === null ? arg : `${names.name(conversions[index])}(${arg})`));
  if (target.kind === 'constructor') return `new ${names.name(target.make)}(${passed.join()})`;
  if (target.kind === 'method')
    return `${target.holder === null ? args[0] : names.name(target.holder)}.${target.name}(${passed.join()})`;
  if (!method.isStatic && !method.makesObject) passed.unshift(args[0]);
  return (
    objectMethodOf(target.run, passed, names, machine) ?? `${names.name(run ?? target.run)}(${passed.join()})`
  );
}
