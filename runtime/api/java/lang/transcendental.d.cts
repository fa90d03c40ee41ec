type Name = 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan' | 'atan2' | 'exp' | 'log' | 'pow';

export const LOADERS: Record<Name, () => (x: number, y: number) => number>;
