import { handedOut } from '#api/handed-out';
import { ClipPlayer, partsOf } from '#api/javax/microedition/media/clip-player';
import { PlayerRate } from '#api/javax/microedition/media/control/player-controls';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import { NO_SOUND, Playback } from '#api/javax/microedition/media/playback';
import { Player } from '#api/javax/microedition/media/Player';
import { currentPhone } from '#kernel';
import { Viewfinder, refreshViewfinder } from './viewfinder';

/** A live picture has no end, and this is longer than any run. */
const ENDLESS_MS = 2 ** 40;

/** Its rate changes only its media time. Players for any video, such as Sun's demo, expect that control. */
class CameraPlayer extends ClipPlayer {
  constructor() {
    super(new Playback(currentPhone(), { ...NO_SOUND, duration: ENDLESS_MS }), 'video/x-raw', [
      Viewfinder,
      PlayerRate,
    ]);
  }

  override start(): void {
    super.start();
    this.#refresh();
  }

  override stop(): void {
    super.stop();
    this.#refresh();
  }

  override close(): void {
    super.close();
    this.#refresh();
  }

  override getDuration(): number {
    super.getDuration();
    return Player.TIME_UNKNOWN;
  }

  override setMediaTime(): number {
    super.getContentType();
    throw new MediaException('A live picture has no time to go to');
  }

  #refresh(): void {
    refreshViewfinder(partsOf(this).controls[0] as Viewfinder);
  }
}

/** Nokia's Series 40 names its still camera `image`, and Symbian its cameras `devcam0` and `devcam1`. */
export function createCameraPlayer(locator: string): Player {
  if (!/^capture:\/\/(video|image|devcam[01])(\?.*)?$/i.test(locator))
    throw new MediaException(`Cannot capture ${locator}`);
  return new CameraPlayer();
}

handedOut(CameraPlayer);
