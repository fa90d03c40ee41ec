// The rows that the triangle in progress covers. They are scratch: `scan` writes them, and generated code draws them.

/** The most rows in a viewport. */
const MAX_ROWS = 4096;

/** For each row, three numbers: y, its first column, and the column after its last. */
export const SPANS = new Int32Array(3 * MAX_ROWS);
