import type { Blocking } from '#kernel';
import type { Control, Controllable } from '../Controllable';
import type { SourceStream } from './SourceStream';

/** A midlet's own source of sound data. `Manager.createPlayer` reads its first stream to the end. */
export abstract class DataSource implements Controllable {
  readonly #locator: string | null;

  constructor(locator: string | null) {
    this.#locator = locator;
  }

  getLocator(): string | null {
    return this.#locator;
  }

  abstract getContentType(): string;
  abstract connect(): Blocking<void>;
  abstract disconnect(): Blocking<void>;
  abstract start(): Blocking<void>;
  abstract stop(): Blocking<void>;
  abstract getStreams(): Blocking<SourceStream[]>;
  abstract getControl(controlType: string): Control | null;
  abstract getControls(): Control[];
}
