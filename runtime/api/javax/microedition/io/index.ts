export * from './Connector';
export * from './exceptions';
export * from './HttpConnection';
export * from './interfaces';
export * from './PushRegistry';
