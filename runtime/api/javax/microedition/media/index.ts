export type { Control, Controllable } from './Controllable';
export { MediaException } from './exceptions';
export { Player } from './Player';
export { PlayerListener } from './PlayerListener';
export type { TimeBase } from './TimeBase';
export { Manager } from './Manager';
