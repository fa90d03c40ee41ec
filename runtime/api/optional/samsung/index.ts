export { AudioClip } from './AudioClip';
export { LCDLight } from './LCDLight';
export { SM } from './SM';
export { SMS } from './SMS';
export { Vibration } from './Vibration';
