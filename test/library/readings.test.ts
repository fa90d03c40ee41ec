import { expect, test } from '@jest/globals';
import { encodeWav } from '#audio/wav-file';
import { BARE_VERBS, VERBS } from '#driver/steps/steps';
import { launch } from 'softkey/test';
import { scratch } from '#test/support/cli';
import { launchSource, midletSource } from '#test/support/midlet';

test('a test reads record stores, sounds, vibrations and sent messages', async () => {
  const body = `Display.getDisplay(this).setCurrent(new Form('Game'));
    await Thread.sleep(1000);
    RecordStore.openRecordStore('best', true).addRecord(Int8Array.of(1, -1), 0, 2);
    Display.getDisplay(this).vibrate(300);
    Manager.playTone(69, 200, 100);
    (await Manager.createPlayer(getResourceAsStream('/hit.wav'), 'audio/x-wav')).start();
    const connection = await Connector.open('sms://+15550100:99');
    const message = connection.newMessage('text');
    message.setPayloadText('I won');
    await connection.send(message);`;
  const files = {
    'main.ts': midletSource(body, "import 'softkey/messaging';"),
    'res/hit.wav': encodeWav(new Float32Array(800), 8000),
  };
  const phone = await launch(scratch(files).path('main.ts'), { device: 'nokia-6300' });
  await phone.wait('5s');
  expect(phone.stores).toEqual({ best: [{ id: 1, data: Uint8Array.of(1, 255) }] });
  expect(phone.vibrations).toEqual([{ time: expect.closeTo(1020, -2), duration: 300 }]);
  expect(phone.sounds).toMatchObject([
    { format: 'tones', duration: 200, frequencies: [expect.closeTo(440)] },
    { format: 'wav', duration: 100, loops: 1, file: '/hit.wav' },
  ]);
  expect(phone.sentMessages).toMatchObject([{ to: '+15550100', port: 99, text: 'I won' }]);
});

test('every step is a method, but for the one that names a phone', async () => {
  const phone = await launch('pong');
  const names = [...Object.keys(VERBS), ...Object.keys(BARE_VERBS), 'repeat'];
  expect(names.filter((name) => typeof phone[name] !== 'function')).toEqual(['phone']);
  await phone.see(/^lives \d$/i);
  await phone.notSee(/Lives \d\d/);
  await expect(phone.select('Start', { within: '1ms' })).rejects.toThrow(
    'needs a List or a Form, and this is a Canvas',
  );
});

test('clear erases a field wherever its caret is', async () => {
  const phone = await launchSource(
    midletSource("Display.getDisplay(this).setCurrent(new TextBox('Name', 'Player', 20, 0));"),
  );
  await phone.press('LEFT');
  await phone.clear();
  await phone.type('Ann');
  expect(phone.screen.text).toEqual(['Ann']);
});

test('a step that waited for a midlet that had failed leads with the failure', async () => {
  const phone = await launchSource(midletSource('Thread.sleep(5);'), { allowErrors: true });
  await expect(phone.see('Score')).rejects.toThrow(
    /^The midlet failed: A blocking call is not awaited at main\.ts:2:1\nWaited/,
  );
});
