// Draws the game that the address names.

import { followAddress, go, linkTo, showing, shownGame } from "./address.js";
import { find, reveal } from "./dom.js";
import { guardDoubleClicks } from "./double-click.js";
import { drawPentago } from "./pentago/page.js";
import { drawPinAlley } from "./pin-alley/page.js";
import { run } from "./status.js";

const GAMES = /** @type {const} */ (["pentago", "pin-alley"]);

for (const game of GAMES) {
  find(`${game}-link`).addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The browser's own step would leave what Undo needs behind.
    event.preventDefault();
    if (game !== shownGame()) go(showing(game), "pushState");
  });
}

// For the viewer's link back.
find("docs-link").addEventListener("click", () => sessionStorage.setItem("playground", location.hash));

guardDoubleClicks();

followAddress(() => {
  for (const game of GAMES) {
    const link = find(`${game}-link`, HTMLAnchorElement);
    link.href = linkTo(showing(game));
    link.ariaCurrent = String(game === shownGame());
  }
  reveal(document.body, "game", shownGame());
  run(shownGame() === "pentago" ? drawPentago : drawPinAlley);
});
