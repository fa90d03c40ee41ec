import {
  Bookmark,
  Camera,
  FastForward,
  Maximize,
  Pause,
  PhoneIncoming,
  Play,
  Power,
  RotateCcw,
  StepForward,
  TabletSmartphone,
  Video,
  Volume2,
  VolumeX,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { stopGif, takeScreenshot, toggleGif } from '../capture';
import {
  current,
  restart,
  stepFrame,
  takeCall,
  toggleFastForward,
  togglePause,
  toggleSecondPhone,
} from '../player';
import { changeSetting, settings } from '../settings';
import { rewind, saveState } from '../time-travel';
import { REWIND_MS } from '../shadow-runs';
import { IconButton } from './controls';

/** The controls of time. They show at every size. */
export function Transport(): VNode {
  const paused = current.value?.paused.value;
  return (
    <div class="group">
      <IconButton
        icon={RotateCcw}
        label={`Rewind ${REWIND_MS / 1000} seconds`}
        shortcut="rewind"
        onClick={rewind}
      />
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? 'Resume' : 'Pause'}
        shortcut="pause"
        onClick={togglePause}
      />
      <IconButton icon={StepForward} label="Step one frame" shortcut="step" onClick={stepFrame} />
      <IconButton
        icon={FastForward}
        label="Fast-forward"
        shortcut="fastForward"
        pressed={current.value?.fast.value ?? false}
        onClick={toggleFastForward}
      />
      <IconButton icon={Bookmark} label="Save state" shortcut="saveState" onClick={saveState} />
    </div>
  );
}

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/** On a small display these move into the panel. */
export function Tools(): VNode {
  const { muted } = settings.value;
  return (
    <div class="group tools">
      <IconButton icon={PhoneIncoming} label="Take a call" onClick={takeCall} />
      <IconButton
        icon={TabletSmartphone}
        label="Two phones"
        pressed={current.value?.setup.phones.length === 2}
        onClick={toggleSecondPhone}
      />
      <IconButton icon={Camera} label="Screenshot" onClick={takeScreenshot} />
      <IconButton icon={Video} label="Record a GIF" pressed={stopGif.value !== null} onClick={toggleGif} />
      <IconButton
        icon={muted ? VolumeX : Volume2}
        label="Mute"
        pressed={muted}
        onClick={() => changeSetting('muted', !muted)}
      />
      {document.fullscreenEnabled && (
        <IconButton icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
      )}
      <IconButton icon={Power} label="Restart" onClick={() => restart()} />
    </div>
  );
}
