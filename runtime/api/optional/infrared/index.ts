export * from './InfraredReceiver';
