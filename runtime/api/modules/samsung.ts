export * from '../com/samsung/util/index';
