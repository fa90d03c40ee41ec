export { MIDlet } from './MIDlet';
export * from './exceptions';
