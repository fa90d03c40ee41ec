export * from './exceptions';
export * from './interfaces';
export { PIM } from './PIM';
export { RepeatRule } from './RepeatRule';
