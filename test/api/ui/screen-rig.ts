import { createHash } from 'node:crypto';
import { Canvas, Command, Display } from '#api/javax/microedition/lcdui/index';
import { Window } from '#api/ui/window';
import { displayedPixels } from '#gfx/frame';
import { rig } from '#test/support/rig';

/** A phone with a display, and a user's hands on it. Each act is followed by enough time to take effect. */
export function screenRig(profile = {}, options = {}) {
  const base = rig({ profile, ...options });
  const { phone, run, advance } = base;
  const window = phone.service(Window);
  const display = run(() => Display.getDisplay({}));
  const log = [];

  function act(body) {
    const result = run(body);
    advance(60);
    return result;
  }

  function press(...keys) {
    for (const key of keys) {
      act(() => window.keyDown(key));
      act(() => window.keyUp(key));
    }
  }

  /** Follows the window's directions, and gives the keys that it took. */
  function navigate(next) {
    const keys = [];
    while (keys.length < 200) {
      let step = next();
      // A slow handset may still be busy with the last key.
      for (let waits = 0; step === null && waits < 20; waits++) {
        advance(100);
        step = next();
      }
      if (step === null) throw new Error(`No way on after [${keys}]`);
      keys.push(step.key);
      press(step.key);
      if (!step.last) continue;
      advance(1000);
      return keys;
    }
    throw new Error('The directions never end');
  }

  /** Logs the calls that it gets. `paint` also runs `draw`. */
  class LoggingCanvas extends Canvas {
    constructor(name = '', draw = () => {}) {
      super();
      for (const method of ['showNotify', 'hideNotify', 'sizeChanged', ...INPUT_METHODS]) {
        this[method] = (...values) => void log.push([name + method, ...values].join(' '));
      }
      this.paint = (g) => {
        log.push(`${name}paint ${g.getClipX()} ${g.getClipY()} ${g.getClipWidth()} ${g.getClipHeight()}`);
        return draw(g);
      };
    }
  }

  return {
    ...base,
    window,
    display,
    act,
    press,
    LoggingCanvas,
    log,
    /** What has been logged since the last call. */
    taken: () => log.splice(0),
    show: (make) =>
      act(() => {
        const screen = make();
        display.setCurrent(screen);
        return screen;
      }),
    /** Adds commands, given as label and type, with a listener that logs them. */
    withCommands(screen, commands) {
      Object.entries(commands).forEach(([label, type], priority) =>
        screen.addCommand(new Command(label, type, priority)),
      );
      screen.setCommandListener({
        commandAction: (command) => void log.push(`command ${command.getLabel()}`),
      });
      return screen;
    },
    tap(x, y) {
      act(() => window.pointer('down', x, y));
      act(() => window.pointer('up', x, y));
    },
    type: (text) => act(() => window.typeText(text)),
    select: (text) => navigate(() => window.nextKeyToSelect(text)),
    command: (label) => navigate(() => window.nextKeyToCommand(label)),
    /** A hash of what is shown. */
    picture: () =>
      createHash('sha1').update(displayedPixels(window.shown(), phone.profile.screen)).digest('hex'),
    colourAt: (x, y) => window.shown().colourAt(x, y) & 0xffffff,
  };
}

export const INPUT_METHODS = [
  'keyPressed',
  'keyRepeated',
  'keyReleased',
  'pointerPressed',
  'pointerDragged',
  'pointerReleased',
];

/** A pen and no soft keys, at one bit a pixel. */
export const PEN_HANDSET = {
  screen: { width: 160, height: 160, bits: 1 },
  canvas: { width: 160, height: 160 },
  fullScreen: { width: 160, height: 160 },
  fonts: { small: 11, medium: 12, large: 14 },
  pointer: true,
  keypad: 'pda',
  keys: { UP: 11, DOWN: 12, MENU: 261 },
};
