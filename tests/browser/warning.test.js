// The server has a net that knows only the standard triple rule.
import assert from 'node:assert/strict';
import { scenario } from './support.js';

scenario('a warning is shown once, and stays closed through the game', async (tab) => {
  await tab.start({ seed: 3, triple: 'anywhere' });
  await tab.press('Hint');
  assert.match(await tab.text('#notice-text'), /^Warning: the net .* misjudges triple wins[^\n]*$/);
  await tab.click('#notice-close');
  await tab.press('Hint');
  assert.ok(await tab.$('#notice').isHidden());
});
