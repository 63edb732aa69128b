import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { follow, headline, PHONE, press } from "./page.js";

pageTest("the spec viewer sends a request", "/docs/", async (page) => {
  await page.locator('[data-path="/pentago/winning-move"]').click();
  await press(page, "Execute");
  const answer = page.locator(".live-responses-table .response");
  assert.equal(await answer.locator(".response-col_status").textContent(), "200");
  assert.deepEqual(JSON.parse(await answer.locator(".highlight-code code").textContent()).pos, [3, 5]);
});

pageTest("the spec viewer shows a stream's lines", "/docs", async (page, gateway) => {
  const lines = '{"outcome":"unknown","final":false}\n{"outcome":"win","final":true}\n';
  gateway.fail("/pentago/solve/stream", { status: 200, type: "application/x-ndjson", body: lines });
  await page.locator('[data-path="/pentago/solve/stream"]').click();
  await press(page, "Execute");
  assert.equal(await page.locator(".live-responses-table .highlight-code code").textContent(), lines);
});

pageTest("the viewer leads back to the playground as it was left", "/#game=pin-alley&lanes=IIIII/II", async (page) => {
  await follow(page, "API reference");
  await page.locator(".opblock").first().waitFor();
  await follow(page, "← Playground");
  await headline(page, "6 winning moves");
});

pageTest(
  "all of the viewer's text can be read in dark mode",
  "/docs",
  async (page) => {
    await page.locator('[data-path="/pentago/winning-move"]').click();
    await press(page, "Execute");
    await page.locator(".live-responses-table").waitFor();
    const faint = await page.locator("body *:visible").evaluateAll((elements) => {
      const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
      const lightness = ([red, green, blue]) =>
        0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2 + 0.05;
      const behind = (element) => {
        const colour = channels(getComputedStyle(element).backgroundColor);
        return (colour[3] ?? 1) > 0.5 || !element.parentElement ? colour : behind(element.parentElement);
      };
      const hasText = ({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim());
      return elements.filter(hasText).flatMap((element) => {
        const ratio = lightness(channels(getComputedStyle(element).color)) / lightness(behind(element));
        return Math.max(ratio, 1 / ratio) < 3 ? [element.outerHTML] : [];
      });
    });
    assert.deepEqual(faint, []);
  },
  { colorScheme: "dark" },
);

pageTest(
  "on a phone no button covers an answer",
  "/docs",
  async (page) => {
    await page.locator('[data-path="/pentago/winning-move"]').click();
    await press(page, "Execute");
    const answer = page.locator(".live-responses-table .highlight-code");
    await answer.locator("pre").evaluate((box) => (box.scrollTop = box.scrollHeight));
    const text = await answer.locator("code").boundingBox();
    for (const control of [".copy-to-clipboard", ".download-contents"]) {
      assert.ok((await answer.locator(control).boundingBox()).y >= text.y + text.height, control);
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
  },
  PHONE,
);
