import type { Host } from '#kernel';
import { Assets } from './assets';
import type { AssetUrls } from './protocol';

/** What a run reaches once it is live. */
export type LiveHost = Required<Pick<Host, 'print' | 'sound' | 'effect' | 'ask' | 'furtherError'>>;

/** The host of a worker's phones. It outlasts each rewind, after which the run goes live anew. */
export class WorkerHost {
  readonly assets: Assets;
  live!: LiveHost;

  readonly forPhone: Omit<Host, 'storage'> = {
    asset: (name) => this.assets.get(name),
    print: (text, stream) => this.live.print(text, stream),
    sound: (event) => this.live.sound(event),
    effect: (effect) => this.live.effect(effect),
    furtherError: (error) => this.live.furtherError(error),
    ask: (request) => this.live.ask(request),
  };

  constructor(urls: AssetUrls) {
    this.assets = new Assets(urls);
  }
}
