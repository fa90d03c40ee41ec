export { DeviceControl, DirectUtils } from '../nokia/ui/index';
export { CanvasItem } from './CanvasItem';
export { IconCommand } from './IconCommand';
export { LCDUIUtil } from './LCDUIUtil';
export { MultipointTouch, type MultipointTouchListener } from './MultipointTouch';
export { Orientation, type OrientationListener } from './Orientation';
export { TactileFeedback } from './TactileFeedback';
export { TextEditor, TextEditorListener } from './TextEditor';
export { CustomKeyboardControl, type KeyboardVisibilityListener, VirtualKeyboard } from './VirtualKeyboard';
