/** The values of the `orientation` step, in the order of Nokia's constants. */
export const ORIENTATIONS = ['portrait', 'landscape', 'portrait-180', 'landscape-180'] as const;
