import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { inChromium, newVisitor } from '#test/player/browser';
import { scratch } from '#test/support/cli';
import { game } from '#test/support/samples';

const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

inChromium('the HTML report', () => {
  test("opens from disk with the matrix, the pictures and the film strip, and a midlet's text as text", async () => {
    const head = 'midlet: game.ts\ndevices: [se-w300i, nokia-6300]\nsteps:\n';
    const folder = scratch({
      'game.ts': game(),
      'field.flow.yaml': `${head}  - select: Play\n  - press: 1\n  - screenshot: field\n`,
      'menu.flow.yaml': `${head}  - see: Play\n`,
    });
    folder.softkey('test', '--update');
    folder.write('game.ts', game('moved').replace("'Place '", JSON.stringify(HOSTILE)));
    folder.softkey('test', '--html', 'report', '--junit', 'junit.xml');

    const page = await (await newVisitor()).newPage();
    await page.goto(pathToFileURL(folder.path('report/index.html')).href);
    expect(await page.title()).toBe('Softkey test report');
    expect(await page.locator('tbody td').allTextContents()).toEqual(['✗ failed', '✗ failed', '✓', '✓']);
    const failure = page.locator('section').first();
    expect(await failure.locator('pre').textContent()).toContain('<script>document.title=1</script>');
    expect(await failure.locator('figcaption').allTextContents()).toEqual([
      'expected',
      'actual',
      'diff',
      ...['select: Play', 'press: 1', 'screenshot: field'].map((step) => expect.stringContaining(step)),
    ]);
    expect(
      await failure.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth)),
    ).toEqual(Array(6).fill(128));

    const readFailure = (xml) =>
      new DOMParser().parseFromString(xml, 'text/xml').querySelector('failure').textContent;
    expect(await page.evaluate(readFailure, folder.read('junit.xml'))).toContain(
      '<script>document.title=1</script>',
    );
  });
});
