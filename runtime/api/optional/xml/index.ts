export * from './parsers/index';
export * from './sax/helpers/index';
export * from './sax/index';
