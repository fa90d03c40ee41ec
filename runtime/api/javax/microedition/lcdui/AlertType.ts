import { notNull } from '#api/java/lang/checks';
import { ALERT_STYLES, type AlertStyle, soundAlert } from '#api/ui/alert-styles';
import { Stage } from '#api/ui/stage';
import { currentPhone } from '#kernel';
import type { Display } from './Display';

/** Null for a type that a midlet has made. */
export let styleOf: (type: AlertType) => AlertStyle | null;

/** The nature of an Alert, which gives it a sign and a sound. */
export class AlertType {
  static readonly ALARM: AlertType = AlertType.#withStyle(ALERT_STYLES.ALARM);
  static readonly CONFIRMATION: AlertType = AlertType.#withStyle(ALERT_STYLES.CONFIRMATION);
  static readonly ERROR: AlertType = AlertType.#withStyle(ALERT_STYLES.ERROR);
  static readonly INFO: AlertType = AlertType.#withStyle(ALERT_STYLES.INFO);
  static readonly WARNING: AlertType = AlertType.#withStyle(ALERT_STYLES.WARNING);

  #style: AlertStyle | null = null;

  static {
    styleOf = (type) => type.#style;
  }

  protected constructor() {}

  static #withStyle(style: AlertStyle): AlertType {
    const type = new AlertType();
    type.#style = style;
    return type;
  }

  /** Plays this type's sound, and returns whether it did. */
  playSound(display: Display): boolean {
    notNull(display, 'display');
    if (this.#style === null || !currentPhone().service(Stage).isForeground) return false;
    soundAlert(this.#style);
    return true;
  }
}
