export * from './exceptions';
export { SAXParser } from './SAXParser';
export { SAXParserFactory } from './SAXParserFactory';
