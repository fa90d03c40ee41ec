import { useComputed } from '@preact/signals';
import {
  ArchiveRestore,
  Bookmark,
  Camera,
  Ellipsis,
  FastForward,
  LayoutGrid,
  type LucideIcon,
  Maximize,
  Pause,
  PhoneIncoming,
  Play,
  Power,
  RectangleVertical,
  Rewind,
  Snail,
  StepForward,
  TabletSmartphone,
  Video,
  VolumeX,
  X,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { stopGif, takeScreenshot, toggleGif } from '../capture';
import type { Shortcut } from '../input/key-map';
import { workingCap } from '../input/keyboard';
import { attempt } from '../notices';
import {
  SPEEDS,
  current,
  restart,
  stepFrame,
  takeCall,
  togglePause,
  toggleSecondPhone,
  toggleSpeed,
} from '../player';
import { HOLD_MS, rewind, rewindWhileHeld } from '../rewind';
import { changeSetting, settings } from '../settings';
import { REWIND_MS } from '../shadow-runs';
import { restoreLastState, saveState } from '../time-travel';
import { isPanelOpen, isPanelOverStage, revealStage } from './panel-state';
import { Popover } from './popover';

interface ToolProps {
  readonly icon: LucideIcon;
  readonly label: string;
  /** A shorter text to show. It is the start of the label. */
  readonly text?: string;
  readonly onClick: () => unknown;
  /** What a long press does in place of a click. */
  readonly onHold?: () => unknown;
  readonly shortcut?: Shortcut;
  readonly pressed?: boolean;
}

function Tool({ icon: Icon, label, text = label, onClick, onHold, shortcut, pressed }: ToolProps): VNode {
  const cap = useComputed(() => shortcut && workingCap(shortcut)).value;
  const press = useRef<{ timer?: ReturnType<typeof setTimeout>; isLong?: boolean }>({}).current;
  const act = (): void => {
    revealStage();
    if (!press.isLong) attempt(onClick);
    press.isLong = false;
  };
  const begin = (): void => {
    press.isLong = false;
    press.timer = setTimeout(() => ((press.isLong = true), attempt(onHold!)), HOLD_MS);
  };
  const end = (): void => clearTimeout(press.timer);
  return (
    <button
      class="tool"
      aria-label={label}
      aria-pressed={pressed}
      title={cap ? `${label} (${cap})` : label}
      onClick={act}
      onPointerDown={onHold && begin}
      onPointerUp={end}
      onPointerLeave={end}
      onPointerCancel={end}
    >
      <Icon size={18} aria-hidden />
      <span>{text}</span>
      {cap && <kbd aria-hidden>{cap}</kbd>}
    </button>
  );
}

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

function MoreTools(): VNode {
  const run = current.value;
  const { muted, shape } = settings.value;
  const { fast, slow } = SPEEDS;
  return (
    <>
      <Tool
        icon={ArchiveRestore}
        label="Restore last state"
        shortcut="loadState"
        onClick={restoreLastState}
      />
      <Tool
        icon={FastForward}
        label="Fast-forward"
        shortcut="fastForward"
        pressed={run?.speed.value === fast}
        onClick={() => toggleSpeed(fast)}
      />
      <Tool
        icon={Snail}
        label="Slow motion"
        shortcut="slowMotion"
        pressed={run?.speed.value === slow}
        onClick={() => toggleSpeed(slow)}
      />
      <Tool icon={StepForward} label="Step one frame" shortcut="step" onClick={stepFrame} />
      <hr />
      <Tool
        icon={RectangleVertical}
        label="Screen only"
        pressed={shape === 'bare'}
        onClick={() => changeSetting('shape', shape === 'bare' ? 'auto' : 'bare')}
      />
      {document.fullscreenEnabled && <Tool icon={Maximize} label="Full screen" onClick={toggleFullScreen} />}
      <Tool icon={VolumeX} label="Mute" pressed={muted} onClick={() => changeSetting('muted', !muted)} />
      <Tool icon={Camera} label="Screenshot" onClick={takeScreenshot} />
      <Tool icon={Video} label="Record a GIF" pressed={stopGif.value !== null} onClick={toggleGif} />
      <hr />
      <Tool icon={PhoneIncoming} label="Take a call" onClick={takeCall} />
      <Tool
        icon={TabletSmartphone}
        label="Two phones"
        pressed={run?.setup.phones.length === 2}
        onClick={toggleSecondPhone}
      />
      <Tool icon={Power} label="Restart" onClick={() => restart()} />
    </>
  );
}

/** The few controls that every player needs, and a menu of the rest. */
export function Toolbar(): VNode {
  const paused = current.value?.paused.value;
  return (
    <div class="toolbar" role="group" aria-label="Player">
      <Tool
        icon={Rewind}
        label={`Rewind ${REWIND_MS / 1000} seconds`}
        text="Rewind"
        shortcut="rewind"
        onClick={rewind}
        onHold={() => rewindWhileHeld()}
      />
      <Tool
        icon={paused ? Play : Pause}
        label={paused ? 'Resume' : 'Pause'}
        shortcut="pause"
        onClick={togglePause}
      />
      <Tool icon={Bookmark} label="Save state" text="Save" shortcut="saveState" onClick={saveState} />
      <Popover icon={Ellipsis} label="More" isMenu>
        <MoreTools />
      </Popover>
    </div>
  );
}

export function PanelButton(): VNode {
  const Icon = isPanelOverStage.value ? X : LayoutGrid;
  return (
    <button
      class="tool panel-button"
      aria-label="Games and settings"
      aria-expanded={isPanelOpen.value}
      onClick={() => (isPanelOpen.value = !isPanelOpen.value)}
    >
      <Icon size={18} aria-hidden />
      <span>{isPanelOverStage.value ? 'Close' : 'Games'}</span>
    </button>
  );
}
