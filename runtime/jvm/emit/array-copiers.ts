import { SHORT_COPY, chargeForCopy } from '#api/java/lang/System';
import type { Type } from '../ir/types';
import { copyArray } from '../natives/array-copies';
import { Scope } from './scope';

const copiers = new Map<Type, typeof copyArray>();

/**
 * `System.arraycopy` for arrays of two types. Each type of numbers has a function of its own for short copies,
 * because V8 would look at the array for each element in a loop that they all shared.
 */
export function copierBetween(source: Type, target: Type): typeof copyArray {
  if (source !== target || !/^\[.$/.test(source)) return copyArray;
  if (!copiers.has(source)) {
    const scope = new Scope();
    const [halved, doubled] = source === '[J' ? ['>>1', 'i<<=1;j<<=1;n<<=1;'] : ['', ''];
    const isOutside = `i>(a.length${halved})-n||j>(b.length${halved})-n`;
    const isOther = `a===null||b===null||(i|j)<0||n>>>0>${SHORT_COPY}||${isOutside}`;
    const backwards = 'for(var k=n-1|0;k>=0;k=k-1|0)b[j+k|0]=a[i+k|0];';
    const forwards = 'for(var k=0;k<n;k=k+1|0)b[j+k|0]=a[i+k|0];';
    const copy = `${doubled}${scope.name(chargeForCopy)}(n);if(i<j)${backwards}else ${forwards}`;
    const text = `function(a,i,b,j,n){if(${isOther})return ${scope.name(copyArray)}(a,i,b,j,n);${copy}}`;
    copiers.set(source, scope.evaluate(text, 'java-copy'));
  }
  return copiers.get(source)!;
}
