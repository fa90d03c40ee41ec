// CommonJS, so that the library is loaded only when something is first inflated.
exports.loadFflate = () => require('fflate');
