import { expect, test } from '@jest/globals';
import { runBody } from '#test/support/midlet';

test('join waits for a thread, and interrupt ends its sleep', async () => {
  const { lines } = await runBody(`
    const sleeper = new Thread({ async run() {
      try { await Thread.sleep(5000); } catch (error) { console.log(String(error), Thread.currentThread().getName()); }
    } }, 'sleeper');
    sleeper.start();
    await Thread.sleep(100);
    sleeper.interrupt();
    await sleeper.join();
    console.log(sleeper.isAlive(), Math.round(performance.now() / 100));
    try { sleeper.start(); } catch (error) { console.log(String(error)); }`);
  expect(lines).toEqual([
    'java.lang.InterruptedException sleeper',
    'false 1',
    'java.lang.IllegalThreadStateException',
  ]);
});

test('synchronized keeps others out across an await, and wait lets them in', async () => {
  const { lines } = await runBody(`
    const lock = {};
    new Thread({ run: () => synchronized(lock, () => { console.log('notifying'); notify(lock); }) }).start();
    await synchronized(lock, async () => {
      await Thread.sleep(50);
      console.log('waiting');
      await wait(lock);
      console.log('woken');
    });
    try { notify(lock); } catch (error) { console.log(error instanceof IllegalMonitorStateException); }`);
  expect(lines).toEqual(['waiting', 'notifying', 'woken', 'true']);
});

test('a midlet that starts threads without end gets an OutOfMemoryError', async () => {
  const { errors } = await runBody('for (;;) new Thread({ run: () => Thread.sleep(9999) }).start();');
  expect(errors[0].message).toBe('java.lang.OutOfMemoryError: A midlet may have 1000 threads');
});
