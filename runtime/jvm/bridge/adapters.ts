import type { Compiled, JavaMethod } from '../link/members';
import { Operands } from '../compiler/operands';
import { Scope } from '../compiler/scope';
import { apiCall, apiConstruction, argumentNames } from './api-members';

/** A method of the API as a compiled function, for calls that may reach either it or Java code. */
export function compileApiMethod(method: JavaMethod): Compiled {
  const scope = new Scope();
  const values = argumentNames(method);
  const parameters = ['a0', ...values.flat()].join();
  if (method.name === '<init>') {
    return scope.evaluate(
      `function(${parameters}){return ${apiConstruction(scope, method, null, values)}}`,
      'java-api',
    );
  }
  const declared = new Set(['raw']);
  const out = new Operands(declared);
  const call = apiCall(out, scope, method, 'a0', values, false);
  const before = out.text;
  out.text = '';
  const [low = '', high] = call.result('raw');
  const convert = `${out.text}${high === undefined ? '' : `$thread.high=${high};`}return ${low};`;
  // No other Java runs between the promise's continuation and the frame's, so `$thread.high` survives.
  const wait = `if(raw instanceof $Promise)return $blocks(raw.then(raw=>{${convert}}));`;
  return scope.evaluate(
    `function(${parameters}){var ${[...declared].join()};${before}raw=${call.code};${wait}${convert}}`,
    'java-api',
  );
}
