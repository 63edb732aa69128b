import assert from "node:assert/strict";
import { pageTest, press } from "./harness.js";

pageTest("the spec viewer sends a request", "/docs", async (page) => {
  await page.locator('[data-path="/pentago/winning-move"]').click();
  await press(page, "Execute");
  const answer = page.locator(".live-responses-table .response");
  assert.equal(await answer.locator(".response-col_status").textContent(), "200");
  assert.deepEqual(JSON.parse(await answer.locator(".highlight-code code").textContent()).pos, [3, 5]);
});
