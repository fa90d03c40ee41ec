export * from './exceptions';
export { Throwable } from './Throwable';
