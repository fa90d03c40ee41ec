exports.loadSaxes = () => require('saxes');
