export { ContentDescriptor } from './ContentDescriptor';
export { DataSource } from './DataSource';
export { SourceStream } from './SourceStream';
