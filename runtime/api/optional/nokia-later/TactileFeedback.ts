import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Canvas } from '#api/javax/microedition/lcdui/Canvas';
import { CustomItem } from '#api/javax/microedition/lcdui/CustomItem';
import { within } from '#api/javax/microedition/media/arguments';

function checkComponent(uiObject: unknown): void {
  if (!(uiObject instanceof Canvas || uiObject instanceof CustomItem))
    throw new IllegalArgumentException('Only a Canvas or a CustomItem gives feedback');
}

/** The click that a touch screen makes. An emulated handset has none, for which the Javadoc says that calls have no effect. */
export class TactileFeedback {
  static readonly FEEDBACK_STYLE_BASIC = 1;
  static readonly FEEDBACK_STYLE_SENSITIVE = 2;

  isTouchFeedbackSupported(): boolean {
    return false;
  }

  directFeedback(style: number): void {
    within(style, TactileFeedback.FEEDBACK_STYLE_BASIC, TactileFeedback.FEEDBACK_STYLE_SENSITIVE, 'style');
  }

  registerFeedbackArea(
    uiObject: object,
    _id: number,
    _x: number,
    _y: number,
    _width: number,
    _height: number,
    style: number,
  ): void {
    checkComponent(uiObject);
    this.directFeedback(style);
  }

  unregisterFeedbackArea(uiObject: object, _id: number): void {
    checkComponent(uiObject);
  }

  removeFeedbackForComponent(uiObject: object): void {
    checkComponent(uiObject);
  }

  moveFeedbackAreaToFirstPriority(uiObject: object, _id: number): void {
    checkComponent(uiObject);
  }
}
