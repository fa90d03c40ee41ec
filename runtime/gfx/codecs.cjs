// CommonJS, so that a codec is loaded only when an image of its format is first decoded.
exports.loadBuffer = () => require('buffer');
exports.loadPng = () => require('pngjs');
exports.loadZlib = () => require('fflate');
exports.loadJpeg = () => require('jpeg-js');
