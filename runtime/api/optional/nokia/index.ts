export * from './sound/index';
export * from './ui/index';
