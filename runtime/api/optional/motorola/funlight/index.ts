export { FunLightException } from './exceptions';
export { FunLight } from './FunLight';
export type { Region } from './Region';
