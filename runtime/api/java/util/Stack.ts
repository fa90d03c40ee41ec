import { andThen } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { Vector } from './Vector';
import { instant } from './collections';
import { EmptyStackException } from './exceptions';

/** A Vector used last in, first out. */
export class Stack<T = unknown> extends Vector<T> {
  push(item: T): T {
    super.addElement(item);
    return item;
  }

  peek(): T {
    if (this.elementCount === 0) throw new EmptyStackException();
    return this.elementData[this.elementCount - 1] as T;
  }

  pop(): T {
    if (this.elementCount === 0) throw new EmptyStackException();
    const top = super.lastElement();
    super.removeElementAt(this.elementCount - 1);
    return top;
  }

  empty(): boolean {
    return this.elementCount === 0;
  }

  /** The item's distance from the top, which is 1, or -1. */
  search(item: T): number {
    return instant(
      andThen(super.lastIndexOf(item), (index: number) => (index < 0 ? -1 : this.elementCount - index)),
    );
  }
}

declareFacts(Stack, { neverBlocks: { except: ['search'] }, synchronized: { except: ['empty'] } });
