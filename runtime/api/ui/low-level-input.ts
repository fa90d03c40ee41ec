import { type Blocking, type Coroutine, currentPhone, pending } from '#kernel';
import type { KeyPhase, PointerKind } from './view';

/** The input methods that Canvas and CustomItem share. */
export interface InputCallbacks {
  keyPressed(code: number): Blocking<void>;
  keyRepeated(code: number): Blocking<void>;
  keyReleased(code: number): Blocking<void>;
  pointerPressed(x: number, y: number): Blocking<void>;
  pointerDragged(x: number, y: number): Blocking<void>;
  pointerReleased(x: number, y: number): Blocking<void>;
}

export interface PointerWatcher {
  pointer(kind: PointerKind, x: number, y: number): void;
}

/** Who else sees the pointer events of a Canvas or a CustomItem. */
export class PointerWatchers {
  readonly byTarget = new WeakMap<object, PointerWatcher>();
  readonly ofAll: PointerWatcher[] = [];
}

/** A key that the handset lacks has the code 0, and sends nothing. */
export function sendKey(target: InputCallbacks, phase: KeyPhase, code: number): Blocking<void> {
  if (code === 0) return;
  if (phase === 'press') return target.keyPressed(code);
  return phase === 'repeat' ? target.keyRepeated(code) : target.keyReleased(code);
}

export function sendPointer(target: InputCallbacks, kind: PointerKind, x: number, y: number): Blocking<void> {
  const { byTarget, ofAll } = currentPhone().service(PointerWatchers);
  for (const watcher of [byTarget.get(target), ...ofAll]) watcher?.pointer(kind, x, y);
  if (kind === 'down') return target.pointerPressed(x, y);
  return kind === 'drag' ? target.pointerDragged(x, y) : target.pointerReleased(x, y);
}

/** As from a keyboard, whose key codes are characters. */
export function* sendText(target: InputCallbacks, text: string): Coroutine<void> {
  for (let index = 0; index < text.length; index++) {
    yield* pending(sendKey(target, 'press', text.charCodeAt(index)));
    yield* pending(sendKey(target, 'release', text.charCodeAt(index)));
  }
}
