import { type Blocking, andThen, charge, isBlocked } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { notNull } from '../lang/checks';
import { ArrayIndexOutOfBoundsException, IllegalArgumentException } from '../lang/exceptions';
import { areEqual } from '../lang/object-methods';
import { type Enumeration, liveEnumeration } from './Enumeration';
import { instant, listText, nulls } from './collections';
import { NoSuchElementException } from './exceptions';

const CYCLES_PER_COMPARISON = 12;

function outside(index: number, size: number): ArrayIndexOutOfBoundsException {
  return new ArrayIndexOutOfBoundsException(index < 0 ? `${index} < 0` : `${index} >= ${size}`);
}

/** A growable array of objects. */
export class Vector<T = unknown> {
  protected elementData: (T | null)[];
  protected elementCount = 0;
  protected capacityIncrement: number;

  constructor(initialCapacity = 10, capacityIncrement = 0) {
    if (initialCapacity < 0) throw new IllegalArgumentException(`Illegal Capacity: ${initialCapacity}`);
    this.elementData = nulls(initialCapacity | 0);
    this.capacityIncrement = capacityIncrement | 0;
  }

  size(): number {
    return this.elementCount;
  }

  isEmpty(): boolean {
    return this.elementCount === 0;
  }

  capacity(): number {
    return this.elementData.length;
  }

  ensureCapacity(least: number): void {
    const { length } = this.elementData;
    if (least <= length) return;
    this.#resize(
      Math.max(least | 0, this.capacityIncrement > 0 ? length + this.capacityIncrement : length * 2),
    );
  }

  trimToSize(): void {
    this.#resize(this.elementCount);
  }

  setSize(size: number): void {
    if (size < 0) throw outside(size, 0);
    this.ensureCapacity(size);
    this.elementData.fill(null, size, this.elementCount);
    this.elementCount = size | 0;
  }

  elementAt(index: number): T {
    if (index >>> 0 >= this.elementCount) throw outside(index, this.elementCount);
    return this.elementData[index | 0] as T;
  }

  firstElement(): T {
    if (this.elementCount === 0) throw new NoSuchElementException();
    return this.elementData[0] as T;
  }

  lastElement(): T {
    if (this.elementCount === 0) throw new NoSuchElementException();
    return this.elementData[this.elementCount - 1] as T;
  }

  setElementAt(element: T, index: number): void {
    if (index >>> 0 >= this.elementCount) throw outside(index, this.elementCount);
    this.elementData[index | 0] = element;
  }

  addElement(element: T): void {
    const count = this.elementCount;
    if (count === this.elementData.length) this.ensureCapacity(count + 1);
    this.elementData[count] = element;
    this.elementCount = count + 1;
  }

  insertElementAt(element: T, index: number): void {
    const count = this.elementCount;
    if (index >>> 0 > count) throw outside(index, count + 1);
    this.ensureCapacity(count + 1);
    const data = this.elementData;
    for (let at = count; at > index; at--) data[at] = data[at - 1];
    data[index | 0] = element;
    this.elementCount = count + 1;
    charge((count - index) >> 3);
  }

  removeElementAt(index: number): void {
    if (index >>> 0 >= this.elementCount) throw outside(index, this.elementCount);
    const data = this.elementData;
    const last = --this.elementCount;
    // V8 drops an array's first slot without moving the rest.
    if (last > 128 && index < last >> 1) {
      for (let at = index | 0; at > 0; at--) data[at] = data[at - 1];
      data.shift();
      data.push(null);
    } else {
      for (let at = index | 0; at < last; at++) data[at] = data[at + 1];
      data[last] = null;
    }
    charge((last - index) >> 3);
  }

  removeElement(element: T): boolean {
    const remove = (index: number): boolean => {
      if (index >= 0) this.removeElementAt(index);
      return index >= 0;
    };
    return instant(andThen(this.#search(element, 0, 1), remove));
  }

  removeAllElements(): void {
    const data = this.elementData;
    for (let at = this.elementCount - 1; at >= 0; at--) data[at] = null;
    this.elementCount = 0;
  }

  contains(element: T): boolean {
    return instant(andThen(this.#search(element, 0, 1), (index) => index >= 0));
  }

  indexOf(element: T, from = 0): number {
    if (from < 0) throw outside(from, 0);
    return instant(this.#search(element, from | 0, 1));
  }

  lastIndexOf(element: T, from = this.elementCount - 1): number {
    if (from >= this.elementCount) throw outside(from, this.elementCount);
    return instant(this.#search(element, from | 0, -1));
  }

  copyInto(target: T[]): void {
    if (notNull(target).length < this.elementCount) throw outside(this.elementCount - 1, target.length);
    for (let at = 0; at < this.elementCount; at++) target[at] = this.elementData[at] as T;
  }

  elements(): Enumeration<T> {
    return liveEnumeration(
      () => this.elementCount,
      (index) => this.elementData[index] as T,
      this,
    );
  }

  toString(): string {
    return listText('[]', this.elementData.slice(0, this.elementCount), () => ', ');
  }

  #resize(capacity: number): void {
    const data: (T | null)[] = nulls(capacity);
    for (let at = 0; at < this.elementCount; at++) data[at] = this.elementData[at];
    this.elementData = data;
  }

  #search(element: T, from: number, step: 1 | -1): Blocking<number> {
    for (let at = from; at >= 0 && at < this.elementCount; at += step) {
      charge(CYCLES_PER_COMPARISON);
      const equal = areEqual(element, this.elementData[at]);
      if (isBlocked(equal)) return this.#searchOn(equal, element, at, step);
      if (equal) return at;
    }
    return -1;
  }

  #searchOn(equal: Blocking<boolean>, element: T, at: number, step: 1 | -1): Blocking<number> {
    return andThen(equal, (found) => (found ? at : this.#search(element, at + step, step)));
  }
}

declareFacts(Vector, {
  neverBlocks: { except: ['contains', 'indexOf', 'lastIndexOf', 'removeElement', 'toString'] },
  synchronized: { except: ['size', 'isEmpty', 'capacity'] },
});
