import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { valuesOf, watchStep } from '#api/surroundings';
import { Panel } from '#api/ui/panel';
import { Stage } from '#api/ui/stage';
import { type Blocking, type Phone, currentPhone } from '#kernel';
import { ORIENTATIONS } from './orientations';

const ATTRIBUTE = 'Nokia-MIDlet-App-Orientation';

export interface OrientationListener {
  displayOrientationChanged(newDisplayOrientation: number): Blocking<void>;
}

const isWide = ({ profile: { screen } }: Phone): boolean => screen.width > screen.height;
const numberOf = (name: (typeof ORIENTATIONS)[number]): number => ORIENTATIONS.indexOf(name) + 1;

/** The way that the user holds the handset. */
class Grip {
  readonly listeners = new Set<OrientationListener>();
  orientation: number;
  /** What the midlet last asked for. */
  isSideways = false;

  constructor(phone: Phone) {
    this.orientation = numberOf(
      valuesOf(phone, 'orientation').at(-1) ?? (isWide(phone) ? 'landscape' : 'portrait'),
    );
    watchStep(phone, 'orientation', (name) => {
      if (numberOf(name) === this.orientation) return;
      this.orientation = numberOf(name);
      for (const listener of this.listeners)
        phone.events.post(() => listener.displayOrientationChanged(numberOf(name)));
    });
  }
}

/** The way that the handset is held, and the way that the midlet's Canvas lies on its screen. */
export class Orientation {
  static readonly ORIENTATION_PORTRAIT = 1;
  static readonly ORIENTATION_LANDSCAPE = 2;
  static readonly ORIENTATION_PORTRAIT_180 = 3;
  static readonly ORIENTATION_LANDSCAPE_180 = 4;

  private constructor() {}

  static getDisplayOrientation(): number {
    return currentPhone().service(Grip).orientation;
  }

  static getAppOrientation(): number {
    const phone = currentPhone();
    return isWide(phone) === phone.service(Grip).isSideways
      ? Orientation.ORIENTATION_PORTRAIT
      : Orientation.ORIENTATION_LANDSCAPE;
  }

  /** The suite must have `Nokia-MIDlet-App-Orientation: manual`. A Canvas then gets `sizeChanged`. */
  static setAppOrientation(newAppOrientation: number): void {
    const phone = currentPhone();
    within(
      newAppOrientation,
      Orientation.ORIENTATION_PORTRAIT,
      Orientation.ORIENTATION_LANDSCAPE,
      'orientation',
    );
    if (phone.suite.attributes.get(ATTRIBUTE)?.toLowerCase() !== 'manual')
      throw new IllegalArgumentException(`${ATTRIBUTE} is not "manual"`);
    const isSideways = isWide(phone) !== (newAppOrientation === Orientation.ORIENTATION_LANDSCAPE);
    phone.service(Grip).isSideways = isSideways;
    // Between paints, so that none goes on in the old shape.
    phone.events.post(() => {
      const [panel, view] = [phone.service(Panel), phone.service(Stage).visible];
      if (panel.isSideways === isSideways) return;
      panel.turn();
      view?.changed();
      return view?.paintPending();
    });
  }

  static addOrientationListener(listener: OrientationListener): void {
    currentPhone().service(Grip).listeners.add(notNull(listener));
  }

  static removeOrientationListener(listener: OrientationListener): void {
    currentPhone().service(Grip).listeners.delete(listener);
  }
}
