export type { Attributes } from './Attributes';
export * from './exceptions';
export { InputSource } from './InputSource';
export type { Locator } from './Locator';
