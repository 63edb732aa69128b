// Ties the pin alley views to the set-up controls and the address.

import { button, create, enable, find, offerExamples, reveal, tick, ticked } from "../dom.js";
import { writeLink } from "../link.js";
import { run } from "../status.js";
import { showCount } from "./count.js";
import { game } from "./game.js";
import { showPlay } from "./play.js";

const EXAMPLES = {
  "Three lanes": { lanes: ["IIIIIII", "III.IIII", "IIIIIIIII"], take: [2, 3] },
  "Two winning moves": { lanes: ["IIII", ".II."], take: [2, 3] },
  "A lost position": { lanes: ["IIIII", "I.IIII"], take: [2, 3] },
  Kayles: { lanes: ["I.IIIIIIIIIII"], take: [1, 2] },
  "16 long lanes": { lanes: Array.from({ length: 16 }, (_, lane) => "I".repeat(120 - 7 * lane)), take: [2, 3] },
};

const modes = find("alley-modes", HTMLFormElement);
const takes = find("take", HTMLFormElement);
const text = find("lanes-text", HTMLTextAreaElement);
const undo = button("alley-undo", () => game.undo());
const examples = offerExamples("alley-examples", EXAMPLES, (example) => game.restart(example));

/**
 * Pins are numbered without the white space around a lane, so they are drawn without it too.
 * @param {string} lines
 * @param {string} separator
 */
function lanesOf(lines, separator) {
  return lines.trim()
    ? lines
        .trim()
        .split(separator)
        .map((lane) => lane.trim())
    : [];
}

function refresh() {
  const { lanes, take } = game.now;
  const [mode] = ticked(modes);

  reveal(find("pin-alley", HTMLElement), "mode", mode);
  tick(takes, take.map(String));
  if (String(lanesOf(text.value, "\n")) !== String(lanes)) text.value = lanes.join("\n");
  if (!Object.values(EXAMPLES).includes(game.now)) examples.value = "";
  enable(undo, game.canUndo);
  run(mode === "play" ? showPlay : showCount);
  // Last, since some browsers throw when a held key rewrites the address too often.
  writeLink({ game: "pin-alley", mode, lanes: lanes.join("/"), take: take.join(",") });
}

/** @param {URLSearchParams} link */
export function openPinAlley(link) {
  const first = EXAMPLES["Three lanes"];
  const lanes = link.get("lanes");
  tick(modes, [link.get("mode") === "play" ? "play" : "count"]);
  game.restart({
    lanes: lanes === null ? first.lanes : lanesOf(lanes, "/"),
    take: link.get("take")?.split(",").filter(Boolean).map(Number) ?? first.take,
  });
}

for (const value of "12345678") {
  takes.append(create("label", {}, create("input", { type: "checkbox", name: "take", value }), value));
}

game.addEventListener("change", refresh);
modes.addEventListener("change", refresh);
takes.addEventListener("change", () => game.restart({ lanes: game.now.lanes, take: ticked(takes).map(Number) }));
text.addEventListener("input", () => game.restart({ lanes: lanesOf(text.value, "\n"), take: game.now.take }));
button("add-lane", () => game.restart({ lanes: [...game.now.lanes, "IIIII"], take: game.now.take }));
