// Engines round these differently in the last bit, so they come from a library, which is loaded on first use.
exports.LOADERS = {
  sin: () => require('@stdlib/math-base-special-sin'),
  cos: () => require('@stdlib/math-base-special-cos'),
  tan: () => require('@stdlib/math-base-special-tan'),
  asin: () => require('@stdlib/math-base-special-asin'),
  acos: () => require('@stdlib/math-base-special-acos'),
  atan: () => require('@stdlib/math-base-special-atan'),
  atan2: () => require('@stdlib/math-base-special-atan2'),
  exp: () => require('@stdlib/math-base-special-exp'),
  log: () => require('@stdlib/math-base-special-ln'),
  pow: () => require('@stdlib/math-base-special-pow'),
};
