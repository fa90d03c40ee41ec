/** Under `softkey run --debug`, the worker posts to `debugger/LAUNCH/VERB` on the server. */
export const DEBUGGER = 'debugger';

/** What a worker is told when it launches a midlet: a script's source map, or the number of a Java launch. */
export type DebugLaunch = { readonly sourceMap: string } | { readonly launch: number };

/** A packet travels as a list of its bytes. */
export type RelayedMessage = 'attached' | 'detached' | number[];
