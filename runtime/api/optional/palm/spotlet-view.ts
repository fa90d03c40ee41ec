import { isSoftKey } from '#api/ui/keypad';
import { type ScreenRegions, type KeyPhase, type PointerKind, type ScreenKind, View } from '#api/ui/view';
import { type Blocking, type KeyName, type Coroutine, pending, sequence } from '#kernel';
import type { Spotlet } from './Spotlet';

/** The codes of the four application buttons and the power key. */
const FIRST_SYSTEM_KEY = 0x204;
const LAST_SYSTEM_KEY = 0x208;

/** The screen that all Spotlets share. It keeps its picture during a call, as nothing would redraw it. */
export class SpotletView extends View {
  readonly kind: ScreenKind = 'canvas';
  readonly picture = this.panel.blank();
  focus: Spotlet | null = null;
  wantsSystemKeys = false;
  /** Of the last frame. Reading it from the pixels is slow, and a test asks many times a frame. */
  #text: string[] | null = null;

  presentFrame(): void {
    if (!this.isShown) return;
    this.#text = null;
    this.panel.surface.copyFrom(this.picture);
    this.panel.presentFrame(0);
  }

  override claims(): boolean {
    return true;
  }

  key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    const code = this.keypad.codeOf(key);
    if (phase === 'release' || code === 0 || isSoftKey(key)) return;
    if (!this.wantsSystemKeys && code >= FIRST_SYSTEM_KEY && code <= LAST_SYSTEM_KEY) return;
    return this.focus?.keyDown(code);
  }

  pointer(kind: PointerKind, x: number, y: number): Blocking<unknown> {
    if (kind === 'down') return this.focus?.penDown(x, y);
    return kind === 'drag' ? this.focus?.penMove(x, y) : this.focus?.penUp(x, y);
  }

  override type(text: string): Blocking<unknown> {
    return sequence(this.#write(text));
  }

  text(): string[] {
    return [...(this.#text ??= this.panel.shown().texts())];
  }

  protected override divideScreen(): ScreenRegions {
    return this.regionsOf(0, 0, this.picture.width);
  }

  // oxlint-disable-next-line require-yield -- nothing of the midlet's is called
  protected *draw(): Coroutine<void> {
    this.presentFrame();
  }

  /** As Graffiti strokes arrive. */
  *#write(text: string): Coroutine<void> {
    for (let index = 0; index < text.length; index++)
      yield* pending(this.focus?.keyDown(text.charCodeAt(index)));
  }
}
