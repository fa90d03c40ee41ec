import type { Clip } from '#kernel';
import { PlayerMetaData, PlayerPitch, PlayerTempo } from './music-controls';
import { type ControlType, PlayerRate, PlayerStopTime, PlayerTones, PlayerVolume } from './player-controls';
import { PlayerMidi } from './player-midi';

const RECORDING = [PlayerRate, PlayerMetaData];
const BY_FORMAT: Readonly<Record<Clip['format'], readonly ControlType[]>> = {
  tones: [PlayerRate, PlayerTones, PlayerPitch],
  imelody: [...RECORDING, PlayerPitch],
  midi: [PlayerTempo, PlayerMidi, PlayerPitch, PlayerMetaData],
  smaf: [...RECORDING, PlayerPitch],
  wav: RECORDING,
  mp3: RECORDING,
  amr: RECORDING,
};

/** The controls of JSR 135 that a player of a format has. */
export function standardControls(format: Clip['format']): ControlType[] {
  return [PlayerVolume, PlayerStopTime, ...BY_FORMAT[format]];
}
