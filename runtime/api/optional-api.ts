import type { Blocking, Phone } from '#kernel';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { ApiStep, ApiSteps } from './api-step';
import type { ControlType } from './javax/microedition/media/control/player-controls';
import type { Player } from './javax/microedition/media/Player';

/** An API that only some handsets have. Its folder under `optional` holds this, its signatures and its classes. */
export interface OptionalApi {
  /** Its name in a profile's `apis`. */
  readonly id: string;
  /** Its name in messages, where it may follow "part of". */
  readonly title: string;
  /** Its Java packages, such as `javax/bluetooth`. Several APIs may share one. */
  readonly packages: readonly string[];
  /** The one of its packages that belongs to an older API, which a midlet may use without this one. */
  readonly addsTo?: string;
  /** What a TypeScript midlet imports: `softkey/` and the folder's name, unless MIDP holds the classes. */
  readonly module: string;
  /** The list of its classes and members. */
  readonly signatures: string;
  /** Set if every handset has its classes, and the profile says only whether the hardware is there. */
  readonly isEverywhere?: boolean;
  /** The system properties that its specification defines. A profile may say otherwise. */
  readonly properties?: Readonly<Record<string, string>>;
  readonly permissions?: readonly string[];
  /** The URL schemes that it adds to `Connector`, which its code must `open`. */
  readonly schemes?: readonly string[];
  /**
   * Texts in a midlet's code that show that it may use the API without naming one of its packages. Without
   * them, any midlet that opens a URL may use an API that has `schemes`.
   */
  readonly keywords?: readonly string[];
  /** The protocols that it adds to `Manager.createPlayer`, with their content types. Its code must `createPlayer`. */
  readonly mediaProtocols?: Readonly<Record<string, readonly string[]>>;
  /** By scheme, what lets a connection launch a midlet through `PushRegistry`. */
  readonly push?: Readonly<Record<string, PushSource>>;
  /** The steps by which a test drives it. */
  readonly steps?: { readonly [Name in keyof ApiSteps]?: ApiStep<ApiSteps[Name]> };
  /** The ways in which real handsets departed from it, as a profile's `quirks` names them. */
  readonly quirks?: readonly string[];
  load(): Promise<ApiCode>;
}

/**
 * By API, the type of connection that a URL opens, or `never` for another API's URL. The descriptor of
 * an API with `schemes` declares its entry.
 */
// oxlint-disable-next-line no-unused-vars -- The descriptors' declarations use it.
export interface ApiConnections<Url extends string> {}

/** It works while no midlet runs, so it cannot wait for the API's code to load. */
export interface PushSource {
  /** Throws IllegalArgumentException unless a midlet can listen at the URL. */
  check(url: string): void;
  /** The unread messages for a URL: who sent each, and the kernel's time at which it arrives or arrived. */
  arrivals(phone: Phone, url: string): readonly { readonly from: string; readonly arrivesAt: number }[];
}

/** The part of an optional API that is loaded only for a midlet which can reach it. */
export interface ApiCode {
  /** The TypeScript module. Java finds each class here too, by its simple name, unless `packages` has it. */
  readonly exports: object;
  /** By Java package, the classes that the module lacks or has under another name. */
  readonly packages?: Readonly<Record<string, object>>;
  /** Opens a connection with one of the API's schemes. */
  readonly open?: (phone: Phone, url: string, mode: number, record: ConnectionRecord) => Blocking<object>;
  /** Makes the player of a locator with one of the API's media protocols. */
  readonly createPlayer?: (locator: string) => Player;
  /** The controls that it adds to the players of a sound format, such as `midi`. */
  readonly playerControls?: (format: string) => readonly ControlType[];
  /** By Java class, what it needs of the virtual machine. */
  readonly hooks?: Readonly<Record<string, ClassHooks>>;
}

export interface ClassHooks {
  /** Runs before a cast to the class, and may give another object in place of the one that is cast. */
  readonly cast?: (value: unknown) => unknown;
  /** Makes the MIDlet that stands for a subclass which starts in a static `main`. */
  readonly fromMain?: (main: () => Blocking<unknown>) => object;
}
