export * from './exceptions';
export { RecordComparator } from './RecordComparator';
export type { RecordEnumeration } from './RecordEnumeration';
export type { RecordFilter } from './RecordFilter';
export type { RecordListener } from './RecordListener';
export { RecordStore } from './RecordStore';
