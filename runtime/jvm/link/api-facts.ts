import { type Fact, INHERITED_FACTS, hasFact } from '#api/member-facts';
import type { JavaMethod } from './members';

/** Whether the class of an API method has declared this of it. */
export function is(fact: Fact, { owner, name, descriptor }: JavaMethod): boolean {
  const types = INHERITED_FACTS.includes(fact) && name !== '<init>' ? [...owner.ancestors] : [owner];
  return types.some((type) => hasFact(type.api?.implementation, fact, name, descriptor));
}

/** Whether an API method can run the midlet's code, or wait for anything but its receiver's monitor. */
export function mayCallBack(method: JavaMethod): boolean {
  const { owner } = method;
  return !is('neverBlocks', method) || owner.loader.concreteSubtypes(owner).length > 0;
}
