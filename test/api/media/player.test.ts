import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { ByteArrayInputStream, IOException } from '#api/java/io/index';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { StopTimeControl, ToneControl } from '#api/javax/microedition/media/control/index';
import { Manager, MediaException, Player } from '#api/javax/microedition/media/index';
import { DataSource } from '#api/javax/microedition/media/protocol/index';
import { resendSound } from '#api/javax/microedition/media/speaker';
import { pending } from '#kernel';
import { listen } from '#test/audio/listen';
import { rig } from '#test/support/rig';

/** 200 ms long. */
const WAV = readFileSync('test/audio/files/pcm-16.wav');
const open = (bytes = WAV, type = 'audio/x-wav') =>
  Manager.createPlayer(new ByteArrayInputStream(new Int8Array(bytes)), type);

function setUp({ listening = true, create = () => open() } = {}) {
  const sounds = [];
  const events = [];
  const cpu = { bytecodesPerSecond: 1e12, cyclesPerDrawCall: 1, pixelsPerCycle: 1 };
  const phone = rig({
    profile: { cpu },
    files: { 'a.wav': WAV },
    host: listening ? { sound: (event) => sounds.push(event) } : {},
  });
  const player = phone.run(create);
  const playerUpdate = (_, event) => void events.push(`${event}@${Math.round(phone.phone.now) - 2}`);
  phone.run(() => player.addPlayerListener({ playerUpdate }));
  return { ...phone, player, sounds, events };
}

test('a player goes through its states, and refuses calls in the wrong ones', () => {
  const { run, player } = setUp();
  run(() => {
    expect([player.getState(), player.getDuration()]).toEqual([Player.UNREALIZED, 200_000]);
    for (const call of ['getContentType', 'getControls', 'getTimeBase', 'setMediaTime']) {
      expect(() => player[call](0)).toThrow(IllegalStateException);
    }
    const states = ['realize', 'start', 'prefetch', 'stop', 'deallocate', 'close', 'close'].map(
      (call) => (player[call](), player.getState()),
    );
    expect(states).toEqual([200, 400, 400, 300, 200, 0, 0]);
    for (const call of ['start', 'stop', 'realize', 'deallocate', 'getDuration', 'getMediaTime']) {
      expect(() => player[call]()).toThrow(IllegalStateException);
    }
  });
});

test.each([
  [1, ['started@0', 'endOfMedia@200']],
  [2, ['started@0', 'endOfMedia@200', 'started@200', 'endOfMedia@400']],
])('setLoopCount(%i) plays that many times', (count, expected) => {
  const { run, advance, player, events } = setUp();
  run(() => (player.setLoopCount(count), player.start()));
  advance(5000);
  expect(events).toEqual(expected);
  expect(player.getState()).toBe(Player.PREFETCHED);
});

test('setLoopCount(-1) plays for ever without drift, and 0 is illegal', () => {
  const { run, advance, player, events } = setUp();
  expect(() => run(() => player.setLoopCount(0))).toThrow(IllegalArgumentException);
  run(() => (player.setLoopCount(-1), player.start()));
  advance(60_050);
  expect(events.at(-1)).toBe('started@60001');
  expect(() => run(() => player.setLoopCount(1))).toThrow(IllegalStateException);
});

test('stop pauses, start resumes, and a start after the end begins again', () => {
  const { run, advance, player, events } = setUp();
  run(() => player.start());
  advance(49);
  run(() => player.stop());
  advance(949);
  expect(run(() => (player.start(), player.getMediaTime()))).toBeCloseTo(50_000, -1);
  advance(999);
  run(() => player.start());
  advance(999);
  expect(events).toEqual([
    'started@0',
    'stopped@50',
    'started@1000',
    'endOfMedia@1150',
    'started@2000',
    'endOfMedia@2200',
  ]);
});

test('media time is kept within the sound, and reaches listeners as a Long', () => {
  const { run, advance, player } = setUp();
  const times = [];
  run(() => {
    player.realize();
    expect([-5, 999_999, 150_000].map((time) => player.setMediaTime(time))).toEqual([0, 200_000, 150_000]);
    player.addPlayerListener({ playerUpdate: (_, event, time) => void times.push(Number(time.longValue())) });
    player.start();
  });
  advance(100);
  expect(times).toEqual([150_000, 200_000]);
});

test('volume is clamped, reported once and heard', async () => {
  const { run, player, events, sounds } = setUp();
  run(() => {
    player.realize();
    const volume = player.getControl('javax.microedition.media.control.VolumeControl');
    expect([volume.setLevel(140), volume.setLevel(50), volume.setLevel(50)]).toEqual([100, 50, 50]);
    expect(player.getControl('VideoControl')).toBeNull();
    player.start();
  });
  expect(events).toEqual(['volumeChanged@0', 'started@0']);
  expect((await listen(sounds, 200)).strength(440, 50, 150)).toBeCloseTo(0.175 / 2, 2);
});

test('a rate and a stop time move the moment at which it stops', () => {
  const { run, advance, player, events } = setUp();
  run(() => {
    player.realize();
    player.getControl('RateControl').setRate(50_000);
    player.getControl('StopTimeControl').setStopTime(60_000);
    player.start();
  });
  advance(500);
  expect(events).toEqual(['started@0', 'stoppedAtTime@120']);
  expect(run(() => player.getControl('StopTimeControl').getStopTime())).toBe(StopTimeControl.RESET);
});

test('the tone device takes a sequence until it is prefetched', () => {
  const { run, player } = setUp({ create: () => Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR) });
  const sequence = Int8Array.of(ToneControl.VERSION, 1, ToneControl.C4, 16);
  run(() => {
    player.realize();
    const control = player.getControl('ToneControl');
    expect(() => control.setSequence(sequence.subarray(1))).toThrow(IllegalArgumentException);
    control.setSequence(sequence);
    expect([player.getContentType(), player.getDuration()]).toEqual(['audio/x-tone-seq', 500_000]);
    player.prefetch();
    expect(() => control.setSequence(sequence)).toThrow(IllegalStateException);
  });
});

test('an empty sound that loops for ever ends', () => {
  const { run, advance, player, events } = setUp({
    create: () => Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR),
  });
  run(() => (player.setLoopCount(-1), player.start()));
  advance(10);
  expect(events).toEqual(['started@0', 'endOfMedia@0']);
});

test('the MIDI device sounds live messages', async () => {
  const { run, player, sounds } = setUp({ create: () => Manager.createPlayer(Manager.MIDI_DEVICE_LOCATOR) });
  run(() => {
    player.prefetch();
    const midi = player.getControl('MIDIControl');
    midi.setProgram(2, -1, 79);
    midi.longMidiEvent(Int8Array.of(0xf0, 1, 2, 0xf7, 0x92, 69, 127, 76, 127), 0, 9);
  });
  const { strength } = await listen(sounds, 200);
  expect(Math.min(strength(440, 100, 200), strength(659.3, 100, 200))).toBeGreaterThan(0.08);
});

test('playTone sounds its note at its volume', async () => {
  const { run, sounds } = setUp();
  run(() => Manager.playTone(69, 100, 50));
  expect((await listen(sounds, 100)).strength(440, 20, 70)).toBeCloseTo(0.15, 2);
  expect(() => run(() => Manager.playTone(128, 100, 50))).toThrow(IllegalArgumentException);
  expect(() => run(() => Manager.playTone(60, 0, 50))).toThrow(IllegalArgumentException);
});

test('the content decides the format, and bad sources throw what the Javadoc says', () => {
  const { run } = setUp();
  run(() => {
    const player = open(WAV, 'audio/midi');
    player.realize();
    expect(player.getContentType()).toBe('audio/x-wav');
    expect(Manager.createPlayer('resource:/a.wav').getDuration()).toBe(200_000);
    expect(() => open(Buffer.from('<html>'))).toThrow(MediaException);
    expect(() => Manager.createPlayer(null, 'audio/midi')).toThrow(IllegalArgumentException);
    expect(() => Manager.createPlayer('capture://video')).toThrow(MediaException);
    expect(() => Manager.createPlayer('resource:/b.wav')).toThrow(IOException);
  });
});

test('a data source is connected, read and disconnected', () => {
  const calls = [];
  class Source extends DataSource {
    getStreams = () => [new ByteArrayInputStream(new Int8Array(WAV))];
  }
  for (const call of ['connect', 'start', 'stop', 'disconnect'])
    Source.prototype[call] = () => void calls.push(call);
  const { run, player } = setUp({ create: () => Manager.createPlayer(new Source(null)) });
  expect(run(() => player.getDuration())).toBe(200_000);
  expect(calls).toEqual(['connect', 'start', 'stop', 'disconnect']);
});

test('phone time is the same whether or not the host listens', () => {
  const [heard, unheard] = [true, false].map((listening) => {
    const { run, phone, player } = setUp({ listening });
    return run(() => (player.start(), player.stop(), Manager.playTone(60, 10, 10), phone.now));
  });
  expect(heard).toBe(unheard);
});

test('a host that missed the start is told where the sound has got to, and when the midlet ends', () => {
  const { run, advance, phone, player, sounds } = setUp();
  run(() => (player.setLoopCount(3), player.start()));
  advance(249);
  resendSound(phone);
  expect(sounds.at(-1)).toMatchObject({ kind: 'play', loops: 2, from: expect.closeTo(50, 2) });
  phone.stop('destroyed');
  expect(sounds.at(-1).kind).toBe('silence');
});

test('a locator on the network fails as a phone with no signal does', () => {
  const { run } = setUp();
  expect(() =>
    run(function* () {
      yield* pending(Manager.createPlayer('http://localhost/a.wav'));
    }),
  ).toThrow(IOException);
});
