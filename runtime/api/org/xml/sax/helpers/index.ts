export { DefaultHandler } from './DefaultHandler';
