import { Exception } from '#api/java/lang/exceptions';

/** The handset's position cannot be found. */
export class LocationException extends Exception {
  static override readonly className: string = 'javax.microedition.location.LocationException';
}

/** A landmark is not in the store that it should be in. */
export class LandmarkException extends Exception {
  static override readonly className: string = 'javax.microedition.location.LandmarkException';
}
