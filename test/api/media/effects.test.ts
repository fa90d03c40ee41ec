import { describe, expect, test } from '@jest/globals';
import { writeMidi } from 'midi-file';
import { ByteArrayInputStream } from '#api/java/io/index';
import { Manager } from '#api/javax/microedition/media/index';
import { amms } from '#api/optional/amms/descriptor';
import { GlobalManager } from '#api/optional/amms/index';
import { loadApis } from '#api/registry';
import { listen } from '#test/audio/listen';
import { rig } from '#test/support/rig';

await loadApis([amms]);

const AMMS = 'javax.microedition.amms.control.';
/** A flute's A of 440 Hz for one beat, which is 500 ms. */
const SONG = Int8Array.from(
  writeMidi({
    header: { format: 0, numTracks: 1, ticksPerBeat: 100 },
    tracks: [
      [
        { deltaTime: 0, meta: true, type: 'trackName', text: 'Air' },
        { deltaTime: 0, type: 'programChange', channel: 0, programNumber: 73 },
        { deltaTime: 0, type: 'noteOn', channel: 0, noteNumber: 69, velocity: 100 },
        { deltaTime: 100, type: 'noteOff', channel: 0, noteNumber: 69, velocity: 0 },
        { deltaTime: 0, meta: true, type: 'endOfTrack' },
      ],
    ],
  }),
);

/** Plays the song once `prepare` has had its player, and measures both sides. */
async function heard(prepare, meanwhile = () => {}) {
  const sounds = [];
  const { run, advance } = rig({ host: { sound: (event) => sounds.push(event) } });
  const player = run(() => Manager.createPlayer(new ByteArrayInputStream(SONG), 'audio/midi'));
  const prepared = run(() => (player.realize(), prepare(player)));
  run(() => player.start());
  advance(50);
  run(() => meanwhile(prepared));
  advance(300);
  const state = player.getState();
  const [left, right] = [await listen(sounds, 1200), await listen(sounds, 1200, { side: 1 })];
  const level = (side, hertz = 440) => side.strength(hertz, 100, 240);
  return { left, right, level, isPlaying: state === 400 };
}

const plain = await heard(() => {});
const NORMAL = plain.level(plain.left);

describe('JSR 135', () => {
  test('pitch transposes a song, and leaves its speed', async () => {
    const { left, level, isPlaying } = await heard((player) =>
      player.getControl('PitchControl').setPitch(7000),
    );
    expect(level(left, 659.3) / NORMAL).toBeCloseTo(1, 0);
    expect([level(left) < NORMAL / 10, isPlaying]).toEqual([true, true]);
  });

  test('tempo changes its speed, and leaves its pitch', async () => {
    const { left, level, isPlaying } = await heard((player) =>
      player.getControl('TempoControl').setTempo(240_000),
    );
    expect([level(left) > NORMAL / 2, isPlaying]).toEqual([true, false]);
  });

  test('a song tells its title', () =>
    heard((player) => expect(player.getControl('MetaDataControl').getKeyValue('title')).toBe('Air')));
});

describe('JSR 234', () => {
  const global = (name) => GlobalManager.getControl(AMMS + name);

  function inSpace(player, x, y, z) {
    const source = GlobalManager.createSoundSource3D();
    source.addPlayer(player);
    source.getControl(`${AMMS}audio3d.LocationControl`).setCartesian(x, y, z);
    return source;
  }

  test.each([
    ['a player', (player) => player.getControl(`${AMMS}PanControl`).setPan(100)],
    [
      'a MIDI channel',
      (player) =>
        player.getControl(`${AMMS}MIDIChannelControl`).getChannelControl(`${AMMS}PanControl`, 0).setPan(100),
    ],
    ['a source in space', (player) => inSpace(player, 1000, 0, 0)],
    [
      'a source ahead of a listener who turns left',
      (player) => {
        inSpace(player, 0, 0, -1000);
        GlobalManager.getSpectator().getControl(`${AMMS}audio3d.OrientationControl`).setOrientation(90, 0, 0);
      },
    ],
  ])('%s is heard on the right', async (_, prepare) => {
    const { left, right, level } = await heard(prepare);
    expect(level(left)).toBeLessThan(NORMAL / 100);
    expect(level(right)).toBeGreaterThan(NORMAL * 0.9);
  });

  test('four times the distance gives a quarter of the gain', async () => {
    const { left, level } = await heard((player) => inSpace(player, 0, 0, -4000));
    expect(level(left) / NORMAL).toBeCloseTo(0.25, 2);
  });

  test('a source that comes at a tenth of the speed of sound is a ninth higher', async () => {
    const { left, level } = await heard((player) => {
      const doppler = inSpace(player, 0, 0, -1000).getControl(`${AMMS}audio3d.DopplerControl`);
      doppler.setVelocityCartesian(0, 0, 34_000);
      doppler.setEnabled(true);
    });
    expect(level(left, 440 / 0.9) / NORMAL).toBeCloseTo(1, 0);
  });

  test('a deferred move waits for the commit', async () => {
    const move = (source) => {
      global('audio3d.CommitControl').setDeferred(true);
      source.getControl(`${AMMS}audio3d.LocationControl`).setSpherical(0, 0, 2000);
    };
    const start = (player) => inSpace(player, 0, 0, 0);
    const held = await heard(start, move);
    const committed = await heard(
      start,
      (source) => (move(source), global('audio3d.CommitControl').commit()),
    );
    expect([held, committed].map(({ left, level }) => level(left) / NORMAL)).toEqual([
      expect.closeTo(1),
      expect.closeTo(0.5),
    ]);
  });

  test('the equalizer cuts a band, and a reverb rings on', async () => {
    const cut = await heard(() => {
      const equalizer = global('audioeffect.EqualizerControl');
      equalizer.setBandLevel(-1200, equalizer.getBand(440_000));
      equalizer.setEnabled(true);
      expect([equalizer.getPreset(), equalizer.getBass(), equalizer.getTreble()]).toEqual([null, -1004, 50]);
    });
    expect(cut.level(cut.left) / NORMAL).toBeLessThan(0.8);
    const hall = await heard(() => {
      global('audioeffect.ReverbControl').setPreset('arena');
      global('audioeffect.ReverbControl').setEnabled(true);
    });
    expect(hall.left.peak(1000, 1200)).toBeGreaterThan(Math.max(0.002, 10 * plain.left.peak(1000, 1200)));
  });
});
