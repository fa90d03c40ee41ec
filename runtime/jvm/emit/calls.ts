// The JavaScript for nodes that run other code, which may block, throw and charge the CPU.
import type { ApiCall } from '../bridge/api-call';
import { thrownByApi } from '../bridge/failures';
import type { Call } from '../ir/effects';
import type { Node } from '../ir/graph';
import { holdsReference } from '../ir/types';
import type { JavaClass } from '../link/java-class';
import { copyArray } from '../natives/array-copies';
import { ArrayMaker } from '../vm/arrays';
import { CallSite } from '../vm/call-site';
import type { Executable } from '../vm/executable';
import type { Cause } from '../vm/exits';
import { raise, takeException } from '../vm/unwinding';
import { apiCallOf, apiResultOf } from './api-calls';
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
  const passed = ['d', ...args].join();
  const call =
    target === null
      ? `${values.name(new CallSite(machine, link, caller))}.select(${args[0]}).run(${passed})`
      : `${runOf(machine.executableOf(target), values)}${passed})`;
  return before + assign(values, node, call) + afterCall(writer, node);
}

/**
 * The start of a call. V8 assumes that a plain call keeps its target, and throws the caller's machine code away when
 * the callee reaches another tier. It assumes nothing of `call`.
 */
function runOf(callee: Executable, values: Values): string {
  const isSettled = callee.tier.unit !== null || callee.method === values.compiledMethod;
  return `${values.name(callee)}.run${isSettled ? '(' : '.call(null,'}`;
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

function writeApiCall(writer: StatementWriter, node: Node, call: ApiCall): string {
  const { values, exits } = writer;
  const { method, target } = call;
  const args = node.args.map((arg) => values.partsOf(arg).join());
  const receiver = method.isStatic ? 'null' : args[0];
  const block = (): string =>
    exits.write(node, node.state!, {
      cause: ([result, object]) => call.block(result, object),
      operands: ['r', receiver],
      fuel: 'M.fuel',
      isExpected: true,
    });
  const copies = target.kind === 'function' && target.run === copyArray;
  const copier = copies ? copierBetween(node.args[0].type, node.args[2].type) : undefined;
  let text = apiCallOf(call, args, values, block, copier);
  if (node.type !== 'V') text += assign(values, node, apiResultOf(call, receiver, values));
  const references = node.args.filter((arg) => holdsReference(arg.type));
  const operands = ['x', ...references.map((arg) => values.of(arg))];
  const cause: Cause = (passed) => raise(thrownByApi(passed[0], method, passed.slice(1, operands.length)));
  const { exception } = node.data as Call;
  if (exception !== undefined)
    return `try{${text}}catch(x){${values.name(cause)}([${operands.join()}])}${afterCall(writer, node)}`;
  return `try{${text}}catch(x){${exits.write(node, node.onThrow!, { cause, operands, fuel: 'M.fuel' })}}f=M.fuel;`;
}
