export * from './absent-controls';
export * from './interfaces';
