export * from '../com/motorola/funlight/index';
export * from '../com/motorola/multimedia/index';
