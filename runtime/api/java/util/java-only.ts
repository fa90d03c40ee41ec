// The classes whose Java names would hide JavaScript's globals in a TypeScript midlet.
export { Date } from './Date';
