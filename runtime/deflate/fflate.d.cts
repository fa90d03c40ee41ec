export function loadFflate(): typeof import('fflate');
