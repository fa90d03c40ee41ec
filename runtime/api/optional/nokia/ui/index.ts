export { DeviceControl } from './DeviceControl';
export { DirectGraphics } from './DirectGraphics';
export { DirectUtils } from './DirectUtils';
export { FullCanvas } from './FullCanvas';
