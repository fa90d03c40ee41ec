export { GUIControl, VideoControl } from '#api/javax/microedition/media/control/index';
