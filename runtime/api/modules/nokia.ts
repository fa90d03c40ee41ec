export * from '../com/nokia/mid/sound/index';
export * from '../com/nokia/mid/ui/index';
