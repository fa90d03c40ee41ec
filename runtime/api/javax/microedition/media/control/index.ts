export * from './capture-interfaces';
export * from './interfaces';
