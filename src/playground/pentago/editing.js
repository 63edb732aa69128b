// Whether a click on a cell changes its marble. In Perfect play that is a switch, which only the user can turn on:
// it is not in the address, so no link, reload or step back can.

import { find, tick, ticked } from "../dom.js";
import { store } from "./state.js";

const clicks = find("clicks", HTMLFormElement);

export function isEditing() {
  const { mode } = store.now;
  return mode === "win" || (mode === "solve" && ticked(clicks)[0] === "edit");
}

export function stopEditing() {
  tick(clicks, ["move"]);
}

addEventListener("popstate", stopEditing);
