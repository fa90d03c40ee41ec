export function loadSaxes(): typeof import('saxes');
