// The reports that `analyze --html` and `profile --html` write. It leaves screenshots of both.
import assert from 'node:assert/strict';
import { DESKTOP, PHONE, SHORT_MATCH, brokenWords, engine, folder, scenario } from './support.js';

scenario('both reports open from a file, load nothing, and fit the screen', async (tab) => {
  const loaded = [];
  tab.page.on('request', (request) => loaded.push(request.url()));
  for (const name of ['report', 'profile']) {
    await tab.page.goto(`file://${folder}/${name}.html`);
    assert.deepEqual(loaded.splice(0), [tab.page.url()]);
    assert.match(await tab.text('.diagram'), /North.* pips/s);
    assert.equal(await tab.$('.diagram:has(.heat)').count(), await tab.$('.diagram').count());
    await tab.$('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
    for (const size of [DESKTOP, { ...PHONE, width: 320 }]) {
      await tab.page.setViewportSize(size);
      await tab.picture(`${name}-page-${size.width}`);
      assert.deepEqual(await tab.page.evaluate(brokenWords), []);
      assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
    const sixPoint = async () => (await tab.$('.number:text-is("6")').first().boundingBox()).x;
    assert.ok(await sixPoint() > 160);
    await tab.button('Turn the boards').click();
    assert.ok(await sixPoint() < 160);
    await tab.button('עברית').click();
    await tab.$('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await tab.picture(`${name}-page-he`);
    assert.doesNotMatch((await tab.text('main')).replace(/XGID=\S+|\S+\.(mat|sgf)|shesh \w+|English|PR|North|South|bar|off|<.*>/g, ''), /[a-z]{2}/i);
  }
});

scenario('names and comments stay text, each mistake has reasons, and the rolls after a play average to its equity', async (tab) => {
  await tab.page.goto(`file://${folder}/report.html`);
  const odd = tab.$('section').last();
  const lesson = tab.$('section').nth(1);
  assert.equal(await tab.$('section').count(), 3);
  assert.deepEqual(await lesson.locator('.comment').allTextContents(), ['<img src=1>', '<2>', '<2>']);
  assert.equal(await tab.$('.diagram > .reasons:has(li)').count(), await tab.$('.diagram').count());
  assert.ok((await odd.locator('h1').innerText()).includes('</script><img src=x>'));
  assert.equal(await tab.$('img').count(), 0);
  await odd.locator('.why summary').click();
  const equity = await odd.locator('tr.good td').nth(1).innerText();
  const [title, mean] = (await odd.locator('.why figcaption').first().innerText()).replace(/[\u2068\u2069]/g, '').split(': ');
  assert.ok(title === 'Replies to 8/4 6/4' && Math.abs(mean - equity) < 0.004, `${title}: ${mean}, against ${equity}`);
  assert.match(await odd.locator('.button').first().getAttribute('href'), /#position\/XGID=\S+:42:\S+made=6%2F4\+6%2F2&run=deep$/);
});

scenario('every link within a profile leads somewhere', async (tab) => {
  await tab.page.goto(`file://${folder}/profile.html`);
  const targets = await tab.$('[href^="#"]').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  assert.equal(targets.length, 20); // for each of ten mistakes, to its diagram and from there to its match
  for (const target of targets) assert.equal(await tab.$(target).count(), 1, target);
});

scenario('the library’s html shows itself in another page, even through innerHTML', async (tab) => {
  const review = await (await fetch(`${tab.page.url().split('#')[0]}api/analyze?plies=0&html=true&summary=true`,
    { method: 'POST', body: SHORT_MATCH.buffer })).json();
  const profile = await engine('profile', { matches: [review.summary], player: 'South', html: true, plies: 0 });
  await tab.page.goto('about:blank');
  await tab.page.evaluate((parts) => (document.body.innerHTML = parts.join('')), [review.html, profile.html]);
  const [first, second] = [0, 1].map((i) => tab.$('iframe').nth(i).contentFrame());
  assert.match(await first.locator('h1').innerText(), /<img src=x>.* against .*South/);
  await second.locator('.career a[href]').first().click();
  assert.match(await second.locator(':target').innerText(), /better is .8\/4 6\/4/);
  await tab.page.waitForFunction(() => [...document.querySelectorAll('iframe')].every((frame) =>
    frame.clientHeight >= frame.contentDocument.documentElement.scrollHeight));
});

scenario('a training report has a curve for each run, and the openings', async (tab) => {
  await tab.page.goto(`file://${folder}/run/report.html`);
  const strength = tab.$('figure').first();
  assert.equal(await strength.locator('polyline').count(), 2);
  assert.match(await strength.locator('.legend').innerText(), /<img src=x>/);
  assert.doesNotMatch(await tab.$('.grid').innerHTML(), /NaN|undefined/);
  assert.equal(await tab.$('tr:has(td)').count(), 15);
  await tab.picture('training-page');
});
