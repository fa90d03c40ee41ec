export * from './exceptions';
export type * from './FileConnection';
export * from './FileSystemRegistry';
