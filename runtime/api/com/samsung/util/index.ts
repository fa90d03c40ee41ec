export { LCDLight } from './LCDLight';
export { Vibration } from './Vibration';
