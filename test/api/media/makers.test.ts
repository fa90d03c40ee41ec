import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { PhraseData, PhrasePlayer } from '#api/optional/lg/index';
import { FunLight } from '#api/optional/motorola/funlight/index';
import * as motorola from '#api/optional/motorola/multimedia/index';
import { Sound } from '#api/optional/nokia/sound/index';
import { AudioClip, Vibration } from '#api/optional/samsung/index';
import * as siemens from '#api/optional/siemens/game/index';
import { File } from '#api/optional/siemens/io/File';
import * as vodafone from '#api/optional/vodafone/index';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import { MemoryStorage } from '#kernel';
import { rig } from '#test/support/rig';

/** 200 ms long. */
const WAV = new Int8Array(readFileSync('test/audio/files/pcm-16.wav'));

function setUp() {
  const [sounds, effects] = [[], []];
  const host = { sound: (event) => sounds.push(event), effect: (effect) => effects.push(effect) };
  return { ...rig({ host, files: { 'a.wav': WAV } }), sounds, effects };
}

describe('Nokia', () => {
  test('a sound reports its states, and a restart stops it first', () => {
    const { run, advance } = setUp();
    const states = [];
    const sound = run(() => new Sound(440, 100));
    sound.setSoundListener({ soundStateChanged: (_, state) => void states.push(state) });
    run(() => (sound.play(1), sound.play(2)));
    advance(150);
    expect(sound.getState()).toBe(Sound.SOUND_PLAYING);
    advance(100);
    run(() => (sound.release(), sound.play(1)));
    expect(states).toEqual([0, 1, 0, 1, 3]);
  });

  test('a tone interrupts a tone but not a WAV, which resumes where it stopped', () => {
    const { run, advance, sounds } = setUp();
    const all = run(() => [new Sound(WAV, Sound.FORMAT_WAV), new Sound(440, 500), new Sound(880, 500)]);
    run(() => all.forEach((sound) => sound.play(0)));
    expect(all.map((sound) => sound.getState())).toEqual([0, 1, 0]);
    advance(49);
    run(() => (all[0].stop(), all[0].resume()));
    expect(sounds.at(-1)).toMatchObject({ loops: -1, from: expect.closeTo(50, 0) });
  });

  test('bad arguments throw, and leave the sound uninitialized', () => {
    setUp().run(() => {
      const sound = new Sound(440, 100);
      expect(() => sound.play(-1)).toThrow(IllegalArgumentException);
      expect(() => sound.init(null, Sound.FORMAT_TONE)).toThrow(NullPointerException);
      for (const [source, detail] of [
        [440, 0],
        [-1, 10],
        [new Int8Array(9), 1],
        [WAV, 2],
      ]) {
        expect(() => sound.init(source, detail)).toThrow(IllegalArgumentException);
      }
      expect(sound.getState()).toBe(Sound.SOUND_UNINITIALIZED);
    });
  });
});

test('a Siemens melody follows its lengths, marks and repeats', () => {
  const { run, sounds } = setUp();
  const M = siemens.MelodyComposer;
  const notes = [
    M.TONE_A0,
    M.TONELENGTH_1_4,
    M.TONE_MARK,
    0,
    M.TONE_A1,
    M.TONELENGTH_DOTTED_1_8,
    M.TONE_REPON_MARK,
    1,
  ];
  run(() => {
    const composer = new M(Int32Array.from(notes), 120);
    composer.appendNote(M.TONE_PAUSE, M.TONELENGTH_1_1);
    composer.appendNote(M.TONE_REPEV_MARK, 0);
    composer.getMelody().play();
    siemens.Melody.stop();
  });
  const [{ clip, loops }, stop] = sounds;
  expect(clip.tones.map(({ frequency, duration }) => [frequency, duration])).toEqual([
    [440, 500],
    [880, 375],
    [880, 375],
    [0, 2000],
  ]);
  expect([clip.repeatFrom, loops, stop.kind]).toEqual([500, -1, 'stop']);
});

test('a Samsung clip replaces the last one, and one that we cannot decode is silent', () => {
  const { run, sounds } = setUp();
  run(() => {
    new AudioClip(AudioClip.TYPE_MMF, '/a.wav').play(2, 4);
    new AudioClip(AudioClip.TYPE_MMF, new Int8Array(Buffer.from('MMMD')), 0, 4).play(1, 5);
    expect(() => new AudioClip(AudioClip.TYPE_MMF, '/b.mmf')).toThrow(IOException);
  });
  expect(sounds.filter(({ kind }) => kind !== 'adjust')).toMatchObject([
    { loops: 2, gain: 0.8 },
    { kind: 'stop' },
    { clip: { duration: 0 } },
  ]);
});

test("each maker's vibration has its own unit and rhythm", () => {
  const { run, advance, effects } = setUp();
  run(
    () => (
      siemens.Vibrator.triggerVibrator(70),
      Vibration.start(2, 3),
      motorola.Vibrator.vibratePeriodically(500, 2000)
    ),
  );
  advance(6000);
  run(() => motorola.Vibrator.vibratorOff());
  advance(6000);
  expect(effects.map(({ duration }) => duration)).toEqual([70, 2000, 500, 500, 500, 0]);
  expect(() => run(() => motorola.Vibrator.vibratePeriodically(1999))).toThrow(IllegalArgumentException);
});

test('lights reach the host, and Fun Lights have no regions', () => {
  const { run, effects } = setUp();
  run(() => (siemens.Light.setLightOff(), motorola.Lighting.backlightOn()));
  expect(effects.map(({ level }) => level)).toEqual([0, 100]);
  expect([FunLight.getRegions(), FunLight.getRegion(1).getID(), FunLight.setColor(FunLight.RED)]).toEqual([
    null,
    0,
    FunLight.QUEUED,
  ]);
});

test("removing a master's sound frees Vodafone's slave tracks, and empties LG's", () => {
  setUp().run(() => {
    const [master, slave] = [0, 1].map((id) => vodafone.SoundPlayer.getPlayer().getTrack(id));
    for (const track of [master, slave]) track.setSound(new vodafone.Sound(WAV));
    slave.setSubjectTo(master);
    master.removeSound();
    slave.play();
    expect([slave.getSyncMaster(), slave.getState()]).toEqual([null, vodafone.SoundTrack.PLAYING]);

    const [first, second] = [0, 1].map(() => PhrasePlayer.getPlayer().getTrack());
    for (const track of [first, second]) track.setPhraseData(new PhraseData(WAV));
    second.setMaster(first);
    first.removePhraseData();
    expect(second.getPhraseData()).toBeNull();
  });
});

test("Vodafone's track refuses a change of sound until it is stopped, but the player can kill it", () => {
  setUp().run(() => {
    const player = vodafone.SoundPlayer.getPlayer();
    const [track, sound] = [player.getTrack(), new vodafone.Sound(WAV)];
    track.setSound(sound);
    track.play(0);
    expect(() => track.setSound(sound)).toThrow('must be stopped');
    track.pause();
    expect(() => track.removeSound()).toThrow('must be stopped');
    player.kill();
    expect([track.getState(), track.getSound()]).toEqual([vodafone.SoundTrack.NO_DATA, null]);
  });
});

test("Siemens's relative file names are each suite's own, also where two vendors share a name", () => {
  const storage = new MemoryStorage();
  const of = (vendor, body) => rig({ host: { storage }, attributes: { 'MIDlet-Vendor': vendor } }).run(body);
  of('A', () => new File().open('save.dat'));
  expect(['A', 'B'].map((vendor) => of(vendor, () => File.exists('save.dat') >= 0))).toEqual([true, false]);
});
