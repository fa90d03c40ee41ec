// The classes that TypeScript midlets get from JavaScript, or whose Java names would hide its globals.
export { JavaBoolean as Boolean } from './Boolean';
export { JavaMath as Math } from './Math';
export { StringMembers as String } from './String';
export { StringBuilder } from './StringBuffer';
export { JavaError as Error } from './exceptions';
