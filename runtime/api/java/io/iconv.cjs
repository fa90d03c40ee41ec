exports.loadIconv = () => require('iconv-lite');
