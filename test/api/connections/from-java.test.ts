import { expect, test } from '@jest/globals';
import { RadioNetwork } from '#kernel/radio-network';
import { fixtureFiles, runJava } from '#test/jvm/run-java';

test('a JAR uses HTTPS, datagrams, files, service records, SMS and infrared', async () => {
  const prepare = (phone) => {
    const happen = (event) => phone.kernel.shared(RadioNetwork).apply(0, event);
    happen({ kind: 'reply', url: 'https://*', headers: { Server: 'canned' }, body: [1, 2] });
    happen({ kind: 'reply', url: 'datagram://*' });
    happen({ kind: 'sms', port: 7, payload: 'hi' });
    phone.after(5000, () => happen({ kind: 'remote', address: 0, command: 1 }));
  };
  const { out, errors } = runJava(await fixtureFiles('connections'), { prepare });
  expect(errors).toEqual([]);
  expect(out.trimEnd().split('\n')).toEqual([
    '2 5 canned CN=example.com true',
    '258',
    '-9223372036854775807 datagram://example.com:7',
    'a.txt 4 h',
    'true 4 9223372036854775807 url 8 true',
    `hi false ${Date.UTC(2007, 5, 15, 12)}`,
    `frame ${0b11_1_00000_000001}`,
  ]);
});
