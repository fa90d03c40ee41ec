export const READ = 1;
export const WRITE = 2;
export const READ_WRITE = 3;
