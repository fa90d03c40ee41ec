export * from './funlight/index';
export * from './multimedia/index';
