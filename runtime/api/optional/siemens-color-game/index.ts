export { GameCanvas } from './GameCanvas';
export { Layer } from './Layer';
export { LayerManager } from './LayerManager';
export { Sprite } from './Sprite';
export { TiledLayer } from './TiledLayer';
