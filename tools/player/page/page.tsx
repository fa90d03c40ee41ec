import { effect } from '@preact/signals';
import { render } from 'preact';
import { recording } from './flow-recorder';
import { returnFocusToGame } from './input/focus';
import { listenToGamepads } from './input/gamepads';
import { listenToKeyboard } from './input/keyboard';
import { loadLibrary } from './library';
import { followBuilds } from './live-reload';
import { showError } from './notices';
import { installForOffline } from './offline';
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
  // Exporting is the way out when the server has gone, so its code must be here by then.
  if (site.served) setTimeout(() => import('#saves/archive').catch(() => undefined));
  // Storage that fails has been reported by now.
  setTimeout(() => loadSoundFont().catch(() => undefined));
});

// Installing fetches files that the first frame does not need, so it comes after.
followBuilds(async () => (site.served ? undefined : installForOffline()));
