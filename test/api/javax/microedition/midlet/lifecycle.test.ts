import { expect, test } from '@jest/globals';
import { launchSource, runBody } from '#test/support/midlet';

const TELLER = `import { Canvas, Display, MIDlet } from 'softkey/midp';
  class Screen extends Canvas {
    paint() {}
    showNotify() { console.log('show'); }
    hideNotify() { console.log('hide'); }
  }
  export default class extends MIDlet {
    screen = new Screen();
    startApp() { console.log('start'); Display.getDisplay(this).setCurrent(this.screen); }
    pauseApp() { console.log('pause'); }
    destroyApp(unconditional) { console.log('destroy', unconditional); }
  }`;

test('a call hides and pauses the midlet, and then starts and shows it', async () => {
  const phone = await launchSource(TELLER, { device: 'se-k800i' });
  await phone.steps(['ring', { wait: '1s' }]);
  expect(phone.state).toBe('paused');
  await phone.steps(['hangUp', { wait: '1s' }, 'quit', { wait: '1s' }]);
  expect(phone.output).toBe('start\nshow\nhide\npause\nstart\nshow\ndestroy true\n');
  expect(phone.state).toBe('destroyed');
});

test('on Series 40 a call only hides it', async () => {
  const phone = await launchSource(TELLER, { device: 'nokia-6300' });
  await phone.call('1s');
  expect(phone.output).toBe('start\nshow\nhide\nshow\n');
});

test('a startApp that never returns still gets its paints', async () => {
  const { phone } = await runBody(`
    const canvas = new (class extends Canvas { paint() {} })();
    Display.getDisplay(this).setCurrent(canvas);
    for (;;) { canvas.repaint(); await Thread.sleep(100); }`);
  expect(phone.frames).toBeGreaterThan(95);
});

test('a midlet that paused itself comes back on request', async () => {
  const { lines } = await runBody(
    `console.log('start', Math.round(performance.now() / 1000));
     if (starts++ === 0) { this.notifyPaused(); setTimeout(() => this.resumeRequest(), 2000); } else this.notifyDestroyed();`,
    'let starts = 0;',
  );
  expect(lines).toEqual(['start 0', 'start 2']);
});
