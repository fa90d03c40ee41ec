import { effect } from '@preact/signals';
import { render } from 'preact';
import { listenToGamepads } from './input/gamepads';
import { listenToKeyboard } from './input/keyboard';
import { loadLibrary } from './library';
import { attempt, showError } from './notices';
import { installForOffline } from './offline';
import { current, play, stepFrame, switchPhone, toggleFastForward, togglePause } from './player';
import { loadSettings, settings } from './settings';
import { site, siteGames } from './site';
import { openSpeaker } from './speaker';
import { loadStates } from './state-store';
import './styles/index.css';
import { restoreLastState, rewind, saveState } from './time-travel';
import { App } from './view/app';

listenToKeyboard({
  pause: togglePause,
  step: stepFrame,
  fastForward: toggleFastForward,
  rewind,
  saveState,
  loadState: restoreLastState,
  otherPhone: switchPhone,
});
listenToGamepads();
effect(() => void (document.documentElement.dataset.theme = settings.value.theme));
addEventListener('beforeunload', (event) => {
  if (current.value?.saver.hasUnsaved) event.preventDefault();
});
render(<App />, document.body);

Promise.all([loadSettings(), loadLibrary(), loadStates()]).catch(showError);

// By now the worker is loading, and this thread has nothing else to do.
const stopWaiting = current.subscribe((run) => {
  if (run === null) return;
  stopWaiting();
  setTimeout(openSpeaker);
});

// The first game starts at once, and again whenever it has been rebuilt while it is the one on show.
siteGames.subscribe(([first]) => {
  if (first === undefined || (current.peek()?.game.id ?? first.id) !== first.id) return;
  attempt(async () => {
    await play(first, { steps: site.firstRun.steps });
    // Installing fetches files that the first frame does not need, so it comes after.
    if (!site.served) await installForOffline();
  });
});
