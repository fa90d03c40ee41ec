import { PointerWatchers } from '#api/ui/low-level-input';
import { type Blocking, type Phone, currentPhone } from '#kernel';

export interface MultipointTouchListener {
  pointersChanged(pointerIds: Int32Array): Blocking<void>;
}

/** The fingers on the screen. There is one here, with the id 0. */
export class MultipointTouch {
  static readonly POINTER_PRESSED = 1;
  static readonly POINTER_RELEASED = 2;
  static readonly POINTER_DRAGGED = 3;

  readonly #listeners = new Set<MultipointTouchListener>();
  #pointer = { state: MultipointTouch.POINTER_RELEASED as number, x: 0, y: 0 };

  constructor(phone: Phone) {
    const states = {
      down: MultipointTouch.POINTER_PRESSED,
      up: MultipointTouch.POINTER_RELEASED,
      drag: MultipointTouch.POINTER_DRAGGED,
    };
    phone.service(PointerWatchers).ofAll.push({
      pointer: (kind, x, y) => {
        phone.events.post(() => (this.#pointer = { state: states[kind], x, y }));
        for (const listener of this.#listeners)
          phone.events.post(() => listener.pointersChanged(Int32Array.of(0)));
      },
    });
  }

  static getInstance(): MultipointTouch {
    return currentPhone().service(MultipointTouch);
  }

  static getMaxPointers(): number {
    return 1;
  }

  static getState(pointerId: number): number {
    return pointerId === 0 ? MultipointTouch.getInstance().#pointer.state : -1;
  }

  static getX(pointerId: number): number {
    return pointerId === 0 ? MultipointTouch.getInstance().#pointer.x : -1;
  }

  static getY(pointerId: number): number {
    return pointerId === 0 ? MultipointTouch.getInstance().#pointer.y : -1;
  }

  addMultipointTouchListener(listener: MultipointTouchListener | null): void {
    if (listener !== null) this.#listeners.add(listener);
  }

  removeMultipointTouchListener(listener: MultipointTouchListener): void {
    this.#listeners.delete(listener);
  }
}
