// Opens the game that the address names.

import { find, reveal } from "./dom.js";
import { readLink } from "./link.js";
import { openPentago } from "./pentago/page.js";
import { openPinAlley } from "./pin-alley/page.js";

const games = { pentago: openPentago, "pin-alley": openPinAlley };

function open() {
  const link = readLink();
  const game = link.get("game") === "pin-alley" ? "pin-alley" : "pentago";
  for (const name of Object.keys(games)) find(`${name}-link`, HTMLElement).ariaCurrent = String(name === game);
  reveal(document.body, "game", game);
  games[game](link);
}

addEventListener("hashchange", open);
open();
