export * from './exceptions';
export { Timer } from './Timer';
export { TimerTask } from './TimerTask';
