import { effect } from '@preact/signals';
import { render } from 'preact';
import { recording } from './flow-recorder';
import { returnFocusToGame } from './input/focus';
import { listenToGamepads } from './input/gamepads';
import { listenToKeyboard } from './input/keyboard';
import { loadLibrary } from './library';
import { followBuilds } from './live-reload';
import { showError } from './notices';
import { installForOffline, prepareForLostServer } from './offline';
import { SPEEDS, current, heldKeys, stepFrame, switchPhone, togglePause, toggleSpeed } from './player';
import { rewindWhileHeld } from './rewind';
import { changeSetting, loadSettings, settings } from './settings';
import { site } from './site';
import { loadSoundFont } from './sound-font';
import { openSpeaker } from './speaker';
import { loadStates } from './state-store';
import './styles/index.css';
import { restoreLastState, saveState } from './time-travel';
import { App } from './view/app';

returnFocusToGame();
listenToKeyboard({
  pause: togglePause,
  step: stepFrame,
  fastForward: () => toggleSpeed(SPEEDS.fast),
  slowMotion: () => toggleSpeed(SPEEDS.slow),
  rewind: rewindWhileHeld,
  saveState,
  loadState: restoreLastState,
  otherPhone: switchPhone,
});
listenToGamepads();
effect(() => void (document.documentElement.dataset.theme = settings.value.theme));
heldKeys.down.subscribe((presses) => {
  if (!settings.value.hasFired && presses.some(({ key }) => key === 'FIRE')) changeSetting('hasFired', true);
});
addEventListener('beforeunload', (event) => {
  if (current.value?.saver.hasUnsaved || recording.value) event.preventDefault();
});
render(<App />, document.body);

Promise.all([loadSettings(), loadLibrary(), loadStates()]).catch(showError);

// By now the worker is loading, and this thread has nothing else to do.
const stopWaiting = current.subscribe((run) => {
  if (run === null) return;
  stopWaiting();
  setTimeout(openSpeaker);
  // Storage that fails has been reported by now.
  setTimeout(() => loadSoundFont().catch(() => undefined));
});

// Both fetch files that the first frame does not need, so they come after.
followBuilds(async () => (site.served ? prepareForLostServer() : installForOffline()));
