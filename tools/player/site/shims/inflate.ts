export { unzlibSync } from 'fflate';
