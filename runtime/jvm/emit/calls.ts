// The JavaScript for nodes that run other code, which may block, throw and charge the CPU.
import { HAS_MONITOR, PhonePromise } from '#kernel';
import type { ApiCall } from '../bridge/api-call';
import { asInt } from '../bridge/conversions';
import { thrownByApi } from '../bridge/failures';
import { holdWhileBlocked } from '../bridge/synchronized-calls';
import type { Call } from '../ir/effects';
import type { Node } from '../ir/graph';
import { holdsReference } from '../ir/types';
import { mayCallBack } from '../link/api-facts';
import type { JavaClass } from '../link/java-class';
import { ApiAccessor } from '../link/resolution';
import { copyArray } from '../natives/array-copies';
import { ArrayMaker } from '../vm/arrays';
import { CallSite } from '../vm/call-site';
import type { Cause } from '../vm/exits';
import { raise, takeException } from '../vm/unwinding';
import { copierBetween } from './array-copiers';
import type { StatementWriter } from './statements';
import type { Values } from './values';

const THROWN: Cause = ([error]) => raise(error);

export function writeNewArray(writer: StatementWriter, node: Node): string {
  const { values, exits } = writer;
  const before = begin(writer, node);
  const lengths = node.args.map((length) => values.of(length)).join();
  const maker = values.name(new ArrayMaker(values.machine.phone.heap, node.data as JavaClass));
  const make = node.args.length === 1 ? `${maker}.makeOne(${lengths})` : `${maker}.make([${lengths}])`;
  const failure = exits.write(node, node.onThrow!, { cause: THROWN, operands: ['x'], fuel: 'M.fuel' });
  return `${before}try{${values.variableOf(node)}=${make}}catch(x){${failure}}${afterCall(writer, node)}`;
}

export function writeCall(writer: StatementWriter, node: Node): string {
  const { values } = writer;
  const { machine } = values;
  const { link, target } = node.data as Call;
  const caller = node.state!.body.method.owner;
  const before = begin(writer, node);
  if (target?.isApi)
    return (
      before +
      writeApiCall(writer, node, machine.bridge.callOf(machine, target, link.isSuper, caller) as ApiCall)
    );
  const args = node.args.flatMap((arg) => values.partsOf(arg));
  const callee =
    target === null
      ? `${values.name(new CallSite(machine, link, caller))}.select(${args[0]})`
      : values.name(machine.executableOf(target));
  return before + assign(values, node, `${callee}.run(${['d', ...args].join()})`) + afterCall(writer, node);
}

function begin(writer: StatementWriter, { state }: Node): string {
  return writer.charge({ body: state!.body, cycles: 1, calls: 0 }) + writer.storeFuel();
}

function afterCall({ values, exits }: StatementWriter, node: Node): string {
  const exit = exits.write(node, node.state!, { isExpected: true });
  const exception = node.op === 'call' ? (node.data as Call).exception : undefined;
  if (exception === undefined) return `f=M.fuel;if(T.unwinding===true)${exit}`;
  const variable = values.variableOf(exception);
  return `f=M.fuel;${variable}=null;if(T.unwinding===true&&(${variable}=${values.name(takeException)}())===null)${exit}`;
}

function assign(values: Values, node: Node, result: string): string {
  if (node.type === 'V') return `${result};`;
  const variable = values.variableOf(node);
  if (node.type === 'J') return `${variable}=${result}|0;${variable}h=T.high|0;`;
  return `${variable}=${result}${node.type === 'I' ? '|0' : ''};`;
}

/** Does what `ApiCall.call` does, with the API's result in the variable `r`. */
function writeApiCall(writer: StatementWriter, node: Node, call: ApiCall): string {
  const { values, exits } = writer;
  const { method, convertResult } = call;
  const receiver = method.isStatic ? 'null' : values.of(node.args[0]);
  const general = (): string =>
    `${values.name(call)}.invoke([${node.args.flatMap((arg) => values.partsOf(arg)).join()}])`;
  const unlessBlocked = (): string => {
    const cause: Cause = ([result, object]) => call.block(result, object);
    const test = node.type === 'V' ? 'r!==void 0&&' : node.type.length === 1 ? "typeof r==='object'&&" : '';
    const exit = exits.write(node, node.state!, {
      cause,
      operands: ['r', receiver],
      fuel: 'M.fuel',
      isExpected: true,
    });
    return `if(${test}r instanceof ${values.name(PhonePromise)})${exit}`;
  };
  const mayBlock = !(method instanceof ApiAccessor) && mayCallBack(method);
  const isLocked = (): string => `${receiver}[${values.name(HAS_MONITOR)}]===true`;
  let text: string;
  if (!call.isDirect) {
    text = `r=${general()};${unlessBlocked()}`;
  } else if (call.synchronizedIn.length > 0) {
    text = `r=${isLocked()}?${general()}:${directCall(values, node, call)};${unlessBlocked()}`;
  } else if (!call.isSynchronized || method.makesObject) {
    text = `r=${directCall(values, node, call)};${mayBlock ? unlessBlocked() : ''}`;
  } else {
    const direct = directCall(values, node, call);
    text = mayBlock
      ? `r=${isLocked()}?${general()}:${values.name(holdWhileBlocked)}(${receiver},${direct});${unlessBlocked()}`
      : `if(${isLocked()}){r=${general()};${unlessBlocked()}}else r=${direct};`;
  }
  const result =
    convertResult === null || convertResult === asInt ? 'r' : `${values.name(convertResult)}(r,${receiver})`;
  if (node.type !== 'V') text += assign(values, node, result);
  const references = node.args.filter((arg) => holdsReference(arg.type));
  const operands = ['x', ...references.map((arg) => values.of(arg))];
  const cause: Cause = (passed) => raise(thrownByApi(passed[0], method, passed.slice(1, operands.length)));
  const { exception } = node.data as Call;
  if (exception !== undefined)
    return `try{${text}}catch(x){${values.name(cause)}([${operands.join()}])}${afterCall(writer, node)}`;
  return `try{${text}}catch(x){${exits.write(node, node.onThrow!, { cause, operands, fuel: 'M.fuel' })}}f=M.fuel;`;
}

function directCall(values: Values, { args }: Node, { method, target, conversions }: ApiCall): string {
  const passed = args.slice(method.isStatic ? 0 : 1).map((arg, index) => {
    const parts = values.partsOf(arg).join();
    return conversions[index] === null ? parts : `${values.name(conversions[index])}(${parts})`;
  });
  if (target.kind === 'constructor') return `new ${values.name(target.make)}(${passed.join()})`;
  if (target.kind === 'method')
    return `${target.holder === null ? values.of(args[0]) : values.name(target.holder)}.${target.name}(${passed.join()})`;
  if (!method.isStatic && !method.makesObject) passed.unshift(values.of(args[0]));
  const run = target.run === copyArray ? copierBetween(args[0].type, args[2].type) : target.run;
  return `${values.name(run)}(${passed.join()})`;
}
