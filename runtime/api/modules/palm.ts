export * from '../com/sun/kjava/index';
