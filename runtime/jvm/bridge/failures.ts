import { NullPointerException, VerifyError } from '#api/java/lang/exceptions';
import { classNameIn, isReference } from '../classfile/descriptors';
import { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { currentMachine } from '../vm/current-machine';

/**
 * What a call of the API throws, given its receiver and those of its arguments that are references. The API
 * leaves most checks of them to JavaScript, so a TypeError is the midlet's fault if one was null, as the
 * Javadoc says, or of the wrong class. Any other error of the host stays one.
 */
export function thrownByApi(error: unknown, method: JavaMethod, references: readonly unknown[]): unknown {
  if (!(error instanceof TypeError)) return error;
  if (references.some((value) => value === null || (Array.isArray(value) && value.includes(null))))
    return new NullPointerException();
  const { owner, isStatic, makesObject, signature } = method;
  const parameters = signature.parameters
    .filter(isReference)
    .map((each) => owner.loader.tryLoad(classNameIn(each)));
  const wanted = isStatic ? parameters : [makesObject ? null : owner, ...parameters];
  const isWrong = wanted.some(
    (type, index) =>
      type instanceof JavaClass && !currentMachine().classes.isInstance(references[index] as object, type),
  );
  return isWrong ? new VerifyError(`${method.qualifiedName} was given an object of the wrong class`) : error;
}
