import { describe, expect, test } from '@jest/globals';
import { Thread } from '#api/java/lang/Thread';
import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { GameCanvas } from '#api/javax/microedition/lcdui/game/GameCanvas';
import { Command, Font, Form, Graphics, Image, Ticker } from '#api/javax/microedition/lcdui/index';
import { Monitor, PhoneThread, charge, currentThread, delay, meter, pending, sequence } from '#kernel';
import { screenRig } from './screen-rig';

function fill(g, colour) {
  g.setColor(colour);
  g.fillRect(0, 0, 999, 999);
}

function startThread({ phone }, steps) {
  phone.post(() => sequence(steps()), new PhoneThread(phone, 'game'));
}

/** Burns cycles as compiled Java does, giving way whenever its slice is used up. */
function* compute(phone, cycles) {
  for (let done = 0; done < cycles; done += 1000) {
    charge(1000);
    if (meter.fuel <= 0) yield* pending(phone.endSlice());
  }
}

describe('showing', () => {
  test('a Canvas is told its size, shown and painted whole, after the event that asked for it', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas('a.'));
    expect(r.taken()).toEqual(['a.sizeChanged 240 248', 'a.showNotify', 'a.paint 0 0 240 248']);
    r.act(() => {
      r.display.setCurrent(new r.LoggingCanvas('skipped.'));
      r.display.setCurrent(new r.LoggingCanvas('b.'));
      r.log.push(`still shown: ${canvas.isShown()}`);
    });
    expect(r.taken()).toEqual([
      'still shown: true',
      'a.hideNotify',
      'b.sizeChanged 240 248',
      'b.showNotify',
      'b.paint 0 0 240 248',
    ]);
    expect(r.window.frames).toBe(2);
  });

  test('asking for the current screen, or for null, does nothing', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    r.taken();
    r.act(() => [canvas, null].forEach((screen) => r.display.setCurrent(screen)));
    expect(r.taken()).toEqual([]);
    expect(r.display.getCurrent()).toBe(canvas);
  });

  test('getCurrent changes after the event that called setCurrent, and at once for other threads', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    const titleAfter = (title) => (r.display.setCurrent(new Form(title)), r.display.getCurrent().getTitle());
    r.taken();
    canvas.keyPressed = () => void r.log.push(titleAfter('From a key'));
    r.press('5');
    expect(r.taken()).toEqual([null, 'hideNotify']);
    expect(r.run(() => titleAfter('From a thread'))).toBe('From a thread');
  });

  test('a call hides the Canvas, and a screen chosen meanwhile shows after it', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    canvas.hideNotify = () => r.display.setCurrent(new Form('Paused'));
    r.act(() => r.window.setForeground(false));
    expect(canvas.isShown()).toBe(false);
    expect(r.window.describe().text).toEqual(['Incoming call']);
    expect(r.run(() => r.display.vibrate(100))).toBe(false);
    r.act(() => r.window.setForeground(true));
    expect(r.window.describe()).toMatchObject({ kind: 'form', title: 'Paused' });
  });

  test('full-screen mode changes the size at once, and tells it before the next paint', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas('', (g) => fill(g, 0xff0000)));
    expect(r.colourAt(0, 0)).not.toBe(0xff0000);
    r.taken();
    r.act(() => {
      canvas.setFullScreenMode(true);
      r.log.push(`height ${canvas.getHeight()}`);
      return canvas.serviceRepaints();
    });
    expect(r.taken()).toEqual(['height 320', 'sizeChanged 240 320', 'paint 0 0 240 320']);
    expect([r.colourAt(0, 0), r.colourAt(239, 319)]).toEqual([0xff0000, 0xff0000]);
  });

  test('the full-screen quirks clear the title and misreport the height', () => {
    const r = screenRig({ quirks: ['full-screen-clears-title', 'full-screen-reports-normal-height'] });
    const canvas = r.show(() => {
      const made = new r.LoggingCanvas();
      made.setTitle('Game');
      made.setFullScreenMode(true);
      return made;
    });
    expect([canvas.getTitle(), canvas.getHeight()]).toEqual([null, 248]);
    expect(r.taken()).toEqual(['sizeChanged 240 248', 'showNotify', 'paint 0 0 240 320']);
  });

  test('a ticker takes room from a Canvas, and moves without painting it', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    r.act(() => canvas.setTicker(new Ticker('News')));
    expect(canvas.getHeight()).toBeLessThan(248);
    r.taken();
    const before = r.picture();
    r.advance(300);
    expect(r.picture()).not.toBe(before);
    expect(r.taken()).toEqual([]);
  });

  test("a Canvas's text is what it drew, without its title and commands", () => {
    const r = screenRig();
    r.show(() => {
      const canvas = new r.LoggingCanvas('', (g) => g.drawString('Score 3', 0, 0, 0));
      canvas.setTitle('Game');
      return r.withCommands(canvas, { Exit: Command.EXIT });
    });
    expect(r.window.describe()).toEqual({
      kind: 'canvas',
      title: 'Game',
      text: ['Score 3'],
      commands: ['Exit'],
    });
  });

  test('a callback that throws is reported, and the screen still shows', () => {
    const r = screenRig();
    r.show(() => {
      const canvas = new r.LoggingCanvas();
      canvas.showNotify = () => {
        throw new Error('broken');
      };
      return canvas;
    });
    expect(r.phone.errors.map((error) => error.message)).toEqual(['Error: broken']);
    expect(r.window.frames).toBe(1);
  });

  test('the heap sees what the display holds', () => {
    const r = screenRig();
    const form = r.show(() => new Form(null));
    const empty = r.phone.heap.measure();
    r.act(() => form.append(Image.createImage(100, 100)));
    expect(r.phone.heap.measure() - empty).toBeGreaterThanOrEqual(100 * 100);
    r.show(() => new Form(null));
    expect(r.phone.heap.measure()).toBe(empty);
  });
});

describe('repainting', () => {
  test('requests become one paint whose clip holds them all, and empty ones are dropped', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    r.taken();
    r.act(() => [canvas.repaint(10, 20, 5, 5), canvas.repaint(200, 30, 100, 10)]);
    r.act(() => [canvas.repaint(0, 0, 0, 10), canvas.repaint(240, 0, 10, 10), canvas.repaint(5, 5, -3, 3)]);
    expect(r.taken()).toEqual(['paint 10 20 230 20']);
  });

  test('each paint gets the same Graphics, reset, and it draws later too while the Canvas shows', () => {
    const r = screenRig();
    const seen = [];
    const canvas = r.show(
      () =>
        new r.LoggingCanvas('', (g) => {
          const isDefaultFont = g.getFont() === Font.getDefaultFont();
          seen.push([
            g,
            g.getColor(),
            isDefaultFont,
            g.getStrokeStyle(),
            g.getTranslateX(),
            g.getClipWidth(),
          ]);
          g.setColor(0x123456);
          g.setFont(Font.getFont(Font.FACE_MONOSPACE, Font.STYLE_BOLD, Font.SIZE_LARGE));
          g.setStrokeStyle(Graphics.DOTTED);
          g.translate(7, 7);
          g.setClip(0, 0, 200, 200);
        }),
    );
    r.act(() => canvas.repaint());
    const [kept] = seen[0];
    expect(seen[1][0]).toBe(kept);
    expect(seen[1].slice(1)).toEqual([0, true, Graphics.SOLID, 0, 240]);
    r.act(() => fill(kept, 0x00ff00));
    expect(r.colourAt(100, 160)).toBe(0x00ff00);
    r.show(() => new Form(null));
    r.act(() => [kept.setClip(0, 0, 240, 320), fill(kept, 0x00ff00)]);
    expect(r.colourAt(100, 160)).toBe(0xffffff);
  });

  test('text that is drawn later with a kept Graphics is read, though no frame came', () => {
    const r = screenRig();
    let kept;
    r.show(() => new r.LoggingCanvas('', (g) => void (kept = g)));
    expect(r.window.describe().text).toEqual([]);
    r.act(() => kept.drawString('Late', 0, 0, 0));
    expect(r.window.describe().text).toEqual(['Late']);
  });

  test('callSerially runs in order, after the paint that was asked for before it', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    r.taken();
    r.act(() => {
      canvas.repaint();
      for (const name of ['first', 'second']) r.display.callSerially({ run: () => void r.log.push(name) });
    });
    expect(r.taken()).toEqual(['paint 0 0 240 248', 'first', 'second']);
  });
});

describe('serviceRepaints', () => {
  test('paints on the calling thread, once, and returns at once with nothing to paint or when hidden', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas('', () => void r.log.push(currentThread().name)));
    const hidden = r.run(() => new r.LoggingCanvas());
    r.taken();
    startThread(r, function* () {
      yield* pending(canvas.serviceRepaints());
      hidden.repaint();
      yield* pending(hidden.serviceRepaints());
      canvas.repaint();
      yield* pending(canvas.serviceRepaints());
      r.log.push('returned');
    });
    r.advance(100);
    expect(r.taken()).toEqual(['paint 0 0 240 248', 'game', 'returned']);
  });

  test('does not deadlock on the event thread or inside paint', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    canvas.paint = () => (r.log.push('paint'), canvas.serviceRepaints());
    canvas.keyPressed = () => (canvas.repaint(), canvas.serviceRepaints());
    r.taken();
    r.press('5');
    expect(r.taken()).toEqual(['paint', 'keyReleased 53']);
  });

  test.each([0, 30])('does not deadlock when the caller has held the lock of paint for %i ms', (held) => {
    const r = screenRig();
    const lock = new Monitor();
    const canvas = r.show(() => new r.LoggingCanvas());
    canvas.paint = () =>
      sequence(
        (function* () {
          yield* pending(lock.enter(currentThread()));
          r.log.push(`painted by ${currentThread().name}`);
          lock.exit();
        })(),
      );
    r.taken();
    startThread(r, function* () {
      yield* pending(lock.enter(currentThread()));
      canvas.repaint();
      if (held > 0) yield* pending(delay(held));
      yield* pending(canvas.serviceRepaints());
      r.log.push('returned');
      lock.exit();
    });
    r.advance(200);
    expect(r.taken().slice(0, 2)).toEqual(['painted by game', 'returned']);
    r.press('5');
    expect(r.taken()).toEqual(['keyPressed 53', 'keyReleased 53']);
  });

  test('waits for a paint that another thread has begun', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas());
    canvas.paint = () => delay(50).then(() => void r.log.push('painted'));
    r.taken();
    startThread(r, function* () {
      canvas.repaint();
      yield* pending(delay(5));
      yield* pending(canvas.serviceRepaints());
      r.log.push('returned');
    });
    r.advance(200);
    expect(r.taken()).toEqual(['painted', 'returned']);
  });
});

describe('the picture that is shown', () => {
  /** Paints red, works for some cycles, paints green, over and over. Gives what was seen at each step. */
  function watch(cycles, step) {
    const r = screenRig();
    function* paint(g) {
      fill(g, 0xff0000);
      yield* compute(r.phone, cycles);
      fill(g, 0x00ff00);
    }
    r.phone.post(() => {
      const canvas = new r.LoggingCanvas('', (g) => sequence(paint(g)));
      r.display.setCurrent(canvas);
      startThread(r, function* () {
        for (;;) {
          canvas.repaint();
          yield* pending(canvas.serviceRepaints());
        }
      });
    });
    const colours = new Set();
    for (let time = 0; time < 2100; time += step) {
      r.advance(step);
      colours.add(r.colourAt(100, 160));
    }
    return { colours, frames: r.window.frames, time: r.phone.cpu.time };
  }

  test.each([30_000, 250_000, 6_000_000])('is never half painted by a paint of %i cycles', (cycles) => {
    const fine = watch(cycles, 3);
    expect(fine.colours).toContain(0x00ff00);
    expect(fine.colours).not.toContain(0xff0000);
    expect(watch(cycles, 2100)).toMatchObject({ frames: fine.frames, time: fine.time });
  });

  test('stays the last one while a paint sleeps', () => {
    const r = screenRig();
    const canvas = r.show(() => new r.LoggingCanvas('', (g) => fill(g, 0x0000ff)));
    canvas.paint = (g) => (fill(g, 0xff0000), delay(500).then(() => fill(g, 0x00ff00)));
    r.act(() => canvas.repaint());
    expect(r.colourAt(100, 160)).toBe(0x0000ff);
    r.advance(500);
    expect(r.colourAt(100, 160)).toBe(0x00ff00);
  });
});

describe('GameCanvas', () => {
  class Game extends GameCanvas {}

  test('shows its buffer only where and when it is flushed', () => {
    const r = screenRig();
    const game = r.show(() => {
      const made = new Game(true);
      made.setFullScreenMode(true);
      return made;
    });
    r.act(() => fill(game.getGraphics(), 0x0000ff));
    expect(r.colourAt(15, 15)).toBe(0xffffff);
    r.act(() => game.flushGraphics(10, 10, 10, 10));
    expect([r.colourAt(15, 15), r.colourAt(20, 15)]).toEqual([0x0000ff, 0xffffff]);
    expect(r.window.frames).toBe(2);
    r.act(() => game.flushGraphics(10, 10, 0, 10));
    r.show(() => new Form(null));
    r.act(() => game.flushGraphics());
    expect([r.window.frames, r.colourAt(100, 160)]).toEqual([2, 0xffffff]);
  });

  test('comes up with what was drawn before it showed, even if its paint is empty', () => {
    const r = screenRig();
    r.show(() => {
      const game = new Game(true);
      game.paint = () => {};
      fill(game.getGraphics(), 0x0000ff);
      return game;
    });
    expect(r.colourAt(100, 160)).toBe(0x0000ff);
  });

  test('a loop inside startApp that never sleeps is soon on the screen', () => {
    const r = screenRig();
    function* startApp() {
      const canvas = new GameCanvas(true);
      r.display.setCurrent(canvas);
      for (;;) yield* pending(canvas.flushGraphics());
    }
    r.phone.service(Lifecycle).launch(() => ({ startApp: () => sequence(startApp()) }));
    r.advance(200);
    expect(r.window.frames).toBeGreaterThan(10);
  });

  test("a loop with no sleep runs at the panel's pace, and lets keys in", () => {
    const r = screenRig();
    const game = r.show(() => new Game(false));
    game.keyPressed = (code) => void r.log.push(code);
    r.act(() => game.setFullScreenMode(true));
    const before = r.window.frames;
    startThread(r, function* () {
      for (;;) yield* pending(game.flushGraphics());
    });
    r.advance(1000);
    expect(Math.abs(r.window.frames - before - 120)).toBeLessThanOrEqual(3);
    r.press('1');
    expect(r.taken()).toEqual([49]);
  });

  test('key states latch a short press, hold a long one, and start clear', () => {
    const r = screenRig();
    r.act(() => r.window.keyDown('UP'));
    const game = r.show(() => new Game(true));
    game.keyPressed = (code) => void r.log.push(code);
    expect(game.getKeyStates()).toBe(0);
    r.press('FIRE', '7', '1');
    r.act(() => ['LEFT', '4'].forEach((key) => r.window.keyDown(key)));
    r.act(() => r.window.keyUp('4'));
    expect(game.getKeyStates()).toBe(0x100 | 0x200 | 0x4);
    expect(game.getKeyStates()).toBe(0x4);
    expect(r.taken()).toEqual([49]);
    r.show(() => new Form(null));
    expect(game.getKeyStates()).toBe(0);
  });
});

describe('serviceRepaints on another thread', () => {
  /** Runs `callback` on the event thread while a game thread forces a paint, and gives the order of events. */
  function race(callback, isScript = false) {
    const r = screenRig();
    r.phone.blocksAnywhere = !isScript;
    const canvas = r.show(() => new r.LoggingCanvas());
    r.taken();
    r.phone.events.post(() =>
      sequence(
        (function* () {
          startThread(r, function* () {
            canvas.repaint();
            yield* pending(canvas.serviceRepaints());
            r.log.push('returned');
          });
          yield* callback(r.phone);
          r.log.push('callback ends');
        })(),
      ),
    );
    r.advance(5000);
    return r.taken().map((line) => line.replace(/ \d.*/, ''));
  }

  test('waits for a callback that computes', () => {
    expect(race((phone) => compute(phone, 5 * phone.cpu.slice))).toEqual([
      'callback ends',
      'paint',
      'returned',
    ]);
  });

  test('does not wait for a callback that sleeps', () => {
    expect(race(() => pending(Thread.sleep(100)))).toEqual(['paint', 'returned', 'callback ends']);
  });

  test("does not wait for a script's callback that awaits anything", () => {
    expect(race(() => pending(delay(100)), true)).toEqual(['paint', 'returned', 'callback ends']);
  });

  test('keeps keys out until its paint ends', () => {
    const r = screenRig();
    let isSlow = false;
    const draw = () => isSlow && Thread.sleep(600).then(() => r.log.push('paint ends'));
    const canvas = r.show(() => new r.LoggingCanvas('', draw));
    isSlow = true;
    startThread(r, function* () {
      canvas.repaint();
      yield* pending(canvas.serviceRepaints());
    });
    r.advance(100);
    r.taken();
    r.press('FIRE');
    r.advance(600);
    expect(r.taken()).toEqual(['paint ends', 'keyPressed -5', 'keyReleased -5']);
  });
});
