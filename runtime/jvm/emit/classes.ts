import type { Property } from '../vm/contracts';
import type { Constructor } from '../vm/JavaObject';
import { Scope } from './scope';

/** A class whose constructor sets each property by name, which gives its instances a fixed shape. */
export function defineClass(
  properties: readonly Property[],
  root: Constructor | null,
  takesId = false,
): Constructor {
  const scope = new Scope();
  const sets = properties
    .map(
      ([name, value]) =>
        `this.${name}=${value === null || Object.is(value, 0) ? `${value as null}` : scope.name(value)};`,
    )
    .join('');
  const text =
    root === null
      ? `function(id){${takesId ? 'this.$id=id|0;' : ''}${sets}}`
      : `class extends ${scope.name(root)}{constructor(...values){super(...values);${sets}}}`;
  return scope.evaluate(text, 'java-class');
}
