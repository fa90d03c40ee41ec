import { describe, expect, test } from '@jest/globals';
import { FullCanvas } from '#api/optional/nokia/ui/FullCanvas';
import {
  IllegalArgumentException,
  IllegalStateException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { Canvas, Command, Form } from '#api/javax/microedition/lcdui/index';
import { PEN_HANDSET, screenRig } from './screen-rig';

const { SCREEN, BACK, EXIT, OK } = Command;

function canvasRig(profile = {}, commands = null) {
  const r = screenRig(profile);
  const canvas = r.show(() =>
    commands ? r.withCommands(new r.LoggingCanvas(), commands) : new r.LoggingCanvas(),
  );
  r.taken();
  return { ...r, canvas };
}

describe('keys', () => {
  test("have the handset's codes, and one that it lacks sends nothing", () => {
    const r = canvasRig({ keys: { UP: -59, FIRE: -26 } });
    r.press('UP', 'POUND', 'CLEAR');
    expect(r.taken()).toEqual(['keyPressed -59', 'keyReleased -59', 'keyPressed 35', 'keyReleased 35']);
  });

  test('repeat after half a second, ten times a second', () => {
    const r = canvasRig();
    r.run(() => r.window.keyDown('DOWN'));
    r.advance(750);
    r.act(() => r.window.keyUp('DOWN'));
    r.advance(1000);
    expect(r.taken()).toEqual(['keyPressed -2', ...Array(3).fill('keyRepeated -2'), 'keyReleased -2']);
  });

  test('are not released on a screen that did not get their press', () => {
    const r = canvasRig();
    r.canvas.keyPressed = () => r.display.setCurrent(new r.LoggingCanvas('next.'));
    r.press('5');
    expect(r.taken().filter((line) => line.includes('key'))).toEqual([]);
  });

  test('map to game actions and back, and a letter has none', () => {
    const { canvas } = canvasRig();
    expect([-1, 50, -5, 53, 55, 35, 49, 97, -6].map((code) => canvas.getGameAction(code))).toEqual([
      1, 1, 8, 8, 9, 12, 0, 0, 0,
    ]);
    for (const action of [1, 2, 5, 6, 8, 9, 10, 11, 12]) {
      expect(canvas.getGameAction(canvas.getKeyCode(action))).toBe(action);
    }
    expect([48, 42, -1].map((code) => canvas.getKeyName(code))).toEqual(['0', '*', 'Up']);
    expect(() => canvas.getGameAction(0)).toThrow(IllegalArgumentException);
    expect(() => canvas.getKeyName(-21)).toThrow(IllegalArgumentException);
    expect(() => canvas.getKeyCode(3)).toThrow(IllegalArgumentException);
  });

  test('come from typed text', () => {
    const r = canvasRig();
    r.type('a');
    expect(r.taken()).toEqual(['keyPressed 97', 'keyReleased 97']);
  });
});

describe('the pointer', () => {
  test('counts from the corner of the Canvas, and a drag may leave it', () => {
    const r = canvasRig({ pointer: true, canvas: { width: 240, height: 280 } });
    r.tap(5, 5);
    for (const [kind, y] of Object.entries({ down: 30, drag: 10, up: 310 }))
      r.act(() => r.window.pointer(kind, 7, y));
    expect(r.taken()).toEqual(['pointerPressed 7 10', 'pointerDragged 7 -10', 'pointerReleased 7 290']);
  });

  test('does nothing on a handset without one', () => {
    const r = canvasRig();
    r.tap(100, 100);
    expect([r.taken(), r.canvas.hasPointerEvents()]).toEqual([[], false]);
  });
});

describe('soft keys', () => {
  test('reach a Canvas without commands', () => {
    const r = canvasRig();
    r.press('SOFT1');
    expect(r.taken()).toEqual(['keyPressed -6', 'keyReleased -6']);
  });

  test('give commands instead, with the way back on the right', () => {
    const r = canvasRig({}, { Back: BACK, Go: OK });
    r.press('SOFT1', 'SOFT2');
    expect(r.taken()).toEqual(['command Go', 'command Back']);
  });

  test('reach a full-screen Canvas that has commands but no listener', () => {
    const r = canvasRig({}, { Go: OK });
    r.act(() => [r.canvas.setCommandListener(null), r.canvas.setFullScreenMode(true)]);
    r.taken();
    r.press('SOFT1');
    expect(r.taken()).toEqual(['keyPressed -6', 'keyReleased -6']);
  });

  test('on some handsets are fire, and are never released', () => {
    const r = canvasRig({ quirks: ['soft-keys-are-fire', 'no-soft-key-release'] });
    r.press('SOFT2');
    expect([r.taken(), r.canvas.getGameAction(-7)]).toEqual([['keyPressed -7'], Canvas.FIRE]);
  });

  test('on some handsets reach only a full-screen Canvas', () => {
    const r = canvasRig({ quirks: ['soft-keys-only-in-full-screen'] });
    r.press('SOFT1');
    expect(r.taken()).toEqual([]);
    r.act(() => r.canvas.setFullScreenMode(true));
    r.press('SOFT1');
    expect(r.taken()).toContain('keyPressed -6');
  });

  test("on some handsets have the system's own Exit", () => {
    const r = canvasRig({ quirks: ['system-exit-command'] });
    r.window.onExit = () => r.log.push('exit');
    expect(r.command('Exit')).toEqual(['SOFT2']);
    expect(r.taken()).toEqual(['exit']);
  });

  test("are a FullCanvas's own, for it can have no commands", () => {
    const r = screenRig({ quirks: ['system-exit-command', 'full-screen-reports-normal-height'] });
    class Full extends FullCanvas {
      paint() {}
      keyPressed(code) {
        r.log.push(code);
      }
    }
    const canvas = r.show(() => new Full());
    r.press('SOFT2');
    expect([r.taken(), canvas.getHeight()]).toEqual([[FullCanvas.KEY_SOFTKEY2], 320]);
    expect(() => canvas.addCommand(new Command('Go', OK, 0))).toThrow(IllegalStateException);
    expect(() => canvas.setCommandListener(null)).toThrow(IllegalStateException);
  });
});

describe('the options menu', () => {
  const COMMANDS = { 'Save as': SCREEN, Save: SCREEN, Load: SCREEN, Exit: EXIT };

  test('hides the Canvas, which is shown and painted again before the command', () => {
    const r = canvasRig({}, COMMANDS);
    r.press('SOFT1');
    expect(r.window.describe()).toMatchObject({ title: 'Options', text: ['Save as', 'Save', 'Load'] });
    expect([r.canvas.isShown(), r.display.getCurrent()]).toEqual([false, r.canvas]);
    r.press('DOWN', 'FIRE');
    expect(r.taken()).toEqual(['hideNotify', 'showNotify', 'paint 0 0 240 248', 'command Save']);
  });

  test('leaves no trace on a Canvas that does not paint every pixel', () => {
    const r = canvasRig({}, COMMANDS);
    const before = r.picture();
    r.press('SOFT1', 'SOFT2');
    expect(r.picture()).toBe(before);
  });

  test('closes when the midlet changes screens', () => {
    const r = canvasRig({}, COMMANDS);
    r.press('SOFT1');
    r.show(() => new Form('Game over'));
    expect(r.window.describe().title).toBe('Game over');
  });

  test('is on the way to a command, where an exact label wins', () => {
    const r = canvasRig({}, COMMANDS);
    expect(r.command('Save')).toEqual(['SOFT1', 'DOWN', 'FIRE']);
    expect(r.command('oa')).toEqual(['SOFT1', 'UP', 'FIRE']);
    r.press('SOFT1');
    expect(r.command('Exit')).toEqual(['SOFT2', 'SOFT2']);
    expect(r.taken().filter((line) => line.startsWith('command'))).toEqual([
      'command Save',
      'command Load',
      'command Exit',
    ]);
    expect(r.window.nextKeyToCommand('Print')).toBeNull();
  });

  test('holds every command on a handset without soft keys, which also has buttons for the pen', () => {
    const r = canvasRig(PEN_HANDSET, { Go: OK, Back: BACK });
    expect(r.canvas.getHeight()).toBeLessThan(160);
    expect(r.command('Back')).toEqual(['MENU', 'DOWN', 'FIRE']);
    expect(r.taken()).toContain('command Back');
    r.tap(10, 155);
    r.tap(150, 155);
    expect(r.taken()).toEqual(['command Go', 'command Back']);
  });
});

test('a Command needs a label and a known type', () => {
  expect(() => new Command(null, OK, 1)).toThrow(NullPointerException);
  expect(() => new Command('Go', 9, 1)).toThrow(IllegalArgumentException);
  const command = new Command('Go', 'Go on', OK, 3);
  expect([
    command.getLabel(),
    command.getLongLabel(),
    command.getCommandType(),
    command.getPriority(),
  ]).toEqual(['Go', 'Go on', 4, 3]);
});

test('vibration and the backlight reach the host', () => {
  const effects = [];
  const r = screenRig({}, { host: { effect: (effect) => effects.push(effect) } });
  expect(r.run(() => [r.display.vibrate(200), r.display.flashBacklight(0)])).toEqual([true, true]);
  expect(effects).toEqual([
    { kind: 'vibrate', duration: 200 },
    { kind: 'backlight', duration: 0 },
  ]);
  expect(() => r.display.vibrate(-1)).toThrow(IllegalArgumentException);
});
