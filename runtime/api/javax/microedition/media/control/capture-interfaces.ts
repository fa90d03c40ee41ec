// The controls of JSR 135 for video and recording. Only the camera's player has one of them, `VideoControl`.
import type { OutputStream } from '#api/java/io/OutputStream';
import type { Control } from '../Controllable';

export interface RecordControl extends Control {
  commit(): void;
  getContentType(): string;
  reset(): void;
  setRecordLocation(locator: string): void;
  setRecordSizeLimit(size: number): number;
  setRecordStream(stream: OutputStream): void;
  startRecord(): void;
  stopRecord(): void;
}

export interface FramePositioningControl extends Control {
  mapFrameToTime(frameNumber: number): number;
  mapTimeToFrame(mediaTime: number): number;
  seek(frameNumber: number): number;
  skip(framesToSkip: number): number;
}

export interface GUIControl extends Control {
  initDisplayMode(mode: number, arg: unknown): unknown;
}

export const GUIControl = Object.freeze({ USE_GUI_PRIMITIVE: 0 });

export interface VideoControl extends GUIControl {
  getDisplayHeight(): number;
  getDisplayWidth(): number;
  getDisplayX(): number;
  getDisplayY(): number;
  getSnapshot(imageType: string | null): Int8Array;
  getSourceHeight(): number;
  getSourceWidth(): number;
  setDisplayFullScreen(fullScreenMode: boolean): void;
  setDisplayLocation(x: number, y: number): void;
  setDisplaySize(width: number, height: number): void;
  setVisible(visible: boolean): void;
}

export const VideoControl = Object.freeze({ ...GUIControl, USE_DIRECT_VIDEO: 1 });
