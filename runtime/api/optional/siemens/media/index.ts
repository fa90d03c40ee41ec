// Siemens's copy of a draft of JSR 135, for its MIDP 1.0 handsets.
export { ToneControl, type VolumeControl } from '#api/javax/microedition/media/control/index';
export {
  type Control,
  type Controllable,
  Player,
  PlayerListener,
  type TimeBase,
} from '#api/javax/microedition/media/index';
export { Manager } from './Manager';
export { MediaException } from './MediaException';
