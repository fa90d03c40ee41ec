export type * from './Certificate';
export * from './exceptions';
