export { Reference } from './Reference';
export { WeakReference } from './WeakReference';
