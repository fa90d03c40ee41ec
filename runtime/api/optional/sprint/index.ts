export { Clip } from './media/Clip';
export { DualTone } from './media/DualTone';
export { Player, PlayerListener } from './media/Player';
export { Vibrator } from './media/Vibrator';
export { Muglet } from './util/Muglet';
export { System, type SystemEventListener } from './util/System';
