export * from './game/index';
