/** Why a midlet that a session's guard had to stop has failed. */
export const STUCK =
  "Endless loop: the midlet is stuck in JavaScript's own functions, such as a sort or a regular expression";
