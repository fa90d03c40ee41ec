/** A clock that never goes back. */
export interface TimeBase {
  /** In microseconds. */
  getTime(): number;
}
