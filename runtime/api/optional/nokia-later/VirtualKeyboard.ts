import { handedOut } from '#api/handed-out';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { Stage } from '#api/ui/stage';
import { type Blocking, type Phone, currentPhone } from '#kernel';

export interface KeyboardVisibilityListener {
  showNotify(keyboardCategory: number): Blocking<void>;
  hideNotify(keyboardCategory: number): Blocking<void>;
}

/** Opens a keypad on the screen, whose keys a Canvas gets. */
export interface CustomKeyboardControl {
  launch(type?: number, mode?: number): void;
  dismiss(): void;
  getKeyboardType(): number;
  setKeyboardType(type: number): void;
  getKeyboardMode(): number;
  setKeyboardMode(mode: number): void;
  getSupportedOrientations(vkbType: number): number;
}

export const CustomKeyboardControl = Object.freeze({
  KEYBOARD_LANDSCAPE: 1,
  KEYBOARD_LANDSCAPE_180: 4,
  KEYBOARD_PORTRAIT: 2,
  KEYBOARD_PORTRAIT_180: 8,
});

/** Which keyboard is open. A text editor opens the system's. */
export class OpenKeyboard {
  listener: KeyboardVisibilityListener | null = null;
  category: number | null = null;

  constructor(private readonly phone: Phone) {}

  change(category: number | null): void {
    const before = this.category;
    if (category === before) return;
    this.category = category;
    if (before !== null) this.phone.events.post(() => this.listener?.hideNotify(before));
    if (category !== null) this.phone.events.post(() => this.listener?.showNotify(category));
  }
}

const keyboard = (): OpenKeyboard => currentPhone().service(OpenKeyboard);

function checkType(type: number): number {
  if (type === VirtualKeyboard.VKB_TYPE_ITUT || type === VirtualKeyboard.VKB_TYPE_GAME) return type;
  throw new IllegalArgumentException(`No keyboard of type ${type}`);
}

const checkMode = (mode: number): number =>
  within(mode, VirtualKeyboard.VKB_MODE_DEFAULT, VirtualKeyboard.VKB_MODE_ALPHA_UPPER_CASE_LOCKED, 'mode');

class CustomKeyboard implements CustomKeyboardControl {
  static readonly interfaces = ['com/nokia/mid/ui/CustomKeyboardControl'];
  #type: number = VirtualKeyboard.VKB_TYPE_ITUT;
  #mode: number = VirtualKeyboard.VKB_MODE_DEFAULT;

  launch(
    type: number = VirtualKeyboard.VKB_TYPE_ITUT,
    mode: number = VirtualKeyboard.VKB_MODE_DEFAULT,
  ): void {
    const settings = [checkType(type), checkMode(mode)];
    const kind = currentPhone().service(Stage).requested?.kind;
    if ((kind !== 'canvas' && kind !== 'form') || keyboard().category === VirtualKeyboard.SYSTEM_KEYBOARD)
      throw new IllegalStateException('The screen cannot have a custom keyboard now');
    [this.#type, this.#mode] = settings;
    keyboard().change(VirtualKeyboard.CUSTOM_KEYBOARD);
  }

  dismiss(): void {
    if (this.#isOpen) keyboard().change(null);
  }

  getKeyboardType(): number {
    return this.#type;
  }

  setKeyboardType(type: number): void {
    checkType(type);
    if (this.#isOpen) this.#type = type;
  }

  getKeyboardMode(): number {
    return this.#mode;
  }

  setKeyboardMode(mode: number): void {
    checkMode(mode);
    if (this.#isOpen) this.#mode = mode;
  }

  getSupportedOrientations(vkbType: number): number {
    checkType(vkbType);
    return Object.values<number>(CustomKeyboardControl).reduce((bits, bit) => bits | bit);
  }

  get #isOpen(): boolean {
    return keyboard().category === VirtualKeyboard.CUSTOM_KEYBOARD;
  }
}

/** The keyboard of a touch screen. The emulated handset's own keys stand in for it, so it covers nothing. */
export class VirtualKeyboard {
  static readonly CUSTOM_KEYBOARD = 1;
  static readonly SYSTEM_KEYBOARD = 2;
  static readonly VKB_TYPE_ITUT = 1;
  static readonly VKB_TYPE_GAME = 3;
  static readonly VKB_MODE_DEFAULT = 0;
  static readonly VKB_MODE_NUMERIC = 1;
  static readonly VKB_MODE_ALPHA_LOWER_CASE = 2;
  static readonly VKB_MODE_ALPHA_UPPER_CASE = 3;
  static readonly VKB_MODE_ALPHA_UPPER_CASE_LOCKED = 4;

  private constructor() {}

  static getCustomKeyboardControl(): CustomKeyboardControl {
    return currentPhone().service(CustomKeyboard);
  }

  static isVisible(): boolean {
    return keyboard().category !== null;
  }

  static setVisibilityListener(listener: KeyboardVisibilityListener | null): void {
    keyboard().listener = listener;
  }

  static getXPosition(): number {
    return 0;
  }

  static getYPosition(): number {
    return currentPhone().profile.screen.height;
  }

  static getWidth(): number {
    return currentPhone().profile.screen.width;
  }

  static getHeight(): number {
    return 0;
  }

  /** No menu here has that command. */
  static hideOpenKeypadCommand(_hide: boolean): void {}

  /** The keyboard changes no size here. */
  static suppressSizeChanged(_suppress: boolean): void {}
}

handedOut(CustomKeyboard);
