import type { Blocking } from '#kernel';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { CALLER_NATIVES, describeObject } from '../natives/intrinsics';
import type { Bridge } from '../vm/contracts';
import type { Machine } from '../vm/machine';
import { ApiCall } from './api-call';
import { defineForwarders } from './forwarders';

/** The calls between one launch's Java code and the API. */
export class ApiBridge implements Bridge {
  /** @transient */
  readonly #calls = new Map<JavaMethod, ApiCall>();

  callOf(machine: Machine, method: JavaMethod, isSuper: boolean, caller: JavaClass | null): ApiCall {
    if (isSuper || method.title in CALLER_NATIVES) return new ApiCall(machine, method, isSuper, caller);
    let call = this.#calls.get(method);
    if (call === undefined) this.#calls.set(method, (call = new ApiCall(machine, method, false, null)));
    return call;
  }

  exposeToApi(machine: Machine, type: JavaClass, prototype: object): void {
    if (!type.isAbstract) defineForwarders(machine, type, prototype);
    if (!Object.hasOwn(prototype, 'toString') && prototype.toString === Object.prototype.toString)
      Object.defineProperty(prototype, 'toString', { value: toString });
  }
}

function toString(this: object): Blocking<string> {
  return describeObject(this);
}
