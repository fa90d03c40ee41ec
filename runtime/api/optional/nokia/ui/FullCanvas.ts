import { IllegalStateException } from '#api/java/lang/exceptions';
import { Canvas, canvasViewOf } from '#api/javax/microedition/lcdui/Canvas';
import type { Command } from '#api/javax/microedition/lcdui/Command';
import type { CommandListener } from '#api/javax/microedition/lcdui/CommandListener';

/** Nokia's Canvas for the whole screen. It has no commands, and gets the soft keys as key codes. */
export abstract class FullCanvas extends Canvas {
  static readonly KEY_UP_ARROW = -1;
  static readonly KEY_DOWN_ARROW = -2;
  static readonly KEY_LEFT_ARROW = -3;
  static readonly KEY_RIGHT_ARROW = -4;
  static readonly KEY_SOFTKEY3 = -5;
  static readonly KEY_SOFTKEY1 = -6;
  static readonly KEY_SOFTKEY2 = -7;
  static readonly KEY_SEND = -10;
  static readonly KEY_END = -11;

  constructor() {
    super();
    // Not by setFullScreenMode, whose quirks a FullCanvas does not share.
    canvasViewOf(this).fullScreen = true;
  }

  override addCommand(_command: Command): void {
    throw new IllegalStateException('A FullCanvas cannot have commands');
  }

  override setCommandListener(_listener: CommandListener | null): void {
    throw new IllegalStateException('A FullCanvas cannot have commands');
  }
}
