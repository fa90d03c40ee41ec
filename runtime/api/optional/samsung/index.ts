export { AudioClip } from './AudioClip';
export { LCDLight } from './LCDLight';
export { Vibration } from './Vibration';
