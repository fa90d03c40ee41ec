export function loadBuffer(): { Buffer: typeof Buffer };
export function loadPng(): typeof import('pngjs');
export function loadZlib(): typeof import('fflate');
export function loadJpeg(): typeof import('jpeg-js');
