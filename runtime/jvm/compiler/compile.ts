import { AbstractMethodError, UnsatisfiedLinkError } from '#api/java/lang/exceptions';
import { compileApiMethod } from '../bridge/adapters';
import { isLinkFailure } from '../link/class-loader';
import type { Compiled, JavaMethod } from '../link/members';
import { again } from '../vm/faults';
import { writeFunction } from './function-writer';
import { type Resumer, type Translation, translationOf } from './translate';

/** A method as a function. One that cannot be compiled becomes a function that throws the reason. */
export function compileMethod(method: JavaMethod): Compiled {
  try {
    if (method.owner.file === null) return compileApiMethod(method);
    if (method.body !== null) return evaluate(translationOf(method), false);
    if (method.isAbstract) throw new AbstractMethodError(method.qualifiedName + method.descriptor);
    throw new UnsatisfiedLinkError(`${method.qualifiedName} is native, which a midlet's method cannot be`);
  } catch (error) {
    if (!isLinkFailure(error)) throw error;
    return () => {
      throw again(error);
    };
  }
}

export function resumerOf(translation: Translation): Resumer {
  return (translation.resume ??= evaluate<Resumer>(translation, true));
}

function evaluate<T>(translation: Translation, resuming: boolean): T {
  const { method, scope } = translation;
  const source = writeFunction(translation, resuming);
  return scope.evaluate(source, method.owner.machine.traces.register(method, source));
}
