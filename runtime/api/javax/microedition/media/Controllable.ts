/** One aspect of a player that can be adjusted. The kinds are in `javax.microedition.media.control`. */
export interface Control {}

export interface Controllable {
  /** The control of an interface name, such as 'VolumeControl', or null if there is none. */
  getControl(controlType: string): Control | null;
  getControls(): Control[];
}
