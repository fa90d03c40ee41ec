export * from './exceptions';
export type { Runnable } from './Runnable';
export { Runtime } from './Runtime';
export { System } from './System';
export { Thread } from './Thread';
export { Throwable } from './Throwable';
