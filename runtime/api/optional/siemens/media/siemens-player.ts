// MIDP's player and its parts, under the names of Siemens's interfaces.
import { handedOut } from '#api/handed-out';
import { ClipPlayer } from '#api/javax/microedition/media/clip-player';
import { PlayerTones, PlayerVolume } from '#api/javax/microedition/media/control/player-controls';
import { SystemTimeBase } from '#api/javax/microedition/media/system-time-base';
import type { TimeBase } from '#api/javax/microedition/media/TimeBase';
import { currentPhone } from '#kernel';
import { MediaException } from './MediaException';

export class SiemensTimeBase extends SystemTimeBase {
  static override readonly interfaces = ['com/siemens/mp/media/TimeBase'];
}

export class SiemensVolume extends PlayerVolume {
  static override readonly interfaces = [
    'com/siemens/mp/media/control/VolumeControl',
    ...PlayerVolume.interfaces,
  ];
}

export class SiemensTones extends PlayerTones {
  static override readonly interfaces = [
    'com/siemens/mp/media/control/ToneControl',
    ...PlayerTones.interfaces,
  ];
}

export class SiemensPlayer extends ClipPlayer {
  static override readonly interfaces = ['com/siemens/mp/media/Player'];

  override getTimeBase(): TimeBase {
    super.getTimeBase();
    return currentPhone().service(SiemensTimeBase);
  }

  override setTimeBase(master: TimeBase | null): void {
    super.setTimeBase(null);
    if (master && master !== this.getTimeBase())
      throw new MediaException('Only the system time base is supported');
  }
}

handedOut(SiemensTimeBase, SiemensVolume, SiemensTones, SiemensPlayer);
