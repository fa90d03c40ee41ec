// Stands in for Node's global, in libraries that use it without importing it.
export { Buffer } from 'buffer';
