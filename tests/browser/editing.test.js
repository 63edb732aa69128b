// Only the user's own click turns editing on.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  back,
  board,
  cell,
  choose,
  EMPTY,
  example,
  FIRST,
  headline,
  marbles,
  openAfresh,
  paste,
  press,
  SOLVED,
  TWIST,
} from "./page.js";

const isEditing = (page) => page.getByLabel("Edit marbles").isChecked();

pageTest("after Empty board, a cell and a twist are a move", "/#mode=solve&ms=100", async (page) => {
  await press(page, "Empty board");
  for (let move = 0; move < 2; move++) {
    await headline(page, SOLVED);
    await page.locator("#top-1").click();
  }
  await headline(page, SOLVED);
  await page.locator("#board .marked").first().click();
  assert.equal(await marbles(page), 2);
  await press(page, new RegExp(`^${TWIST}`));
  await headline(page, SOLVED);
  assert.equal([...(await board(page)).replace(/[0/]/g, "")].sort().join(""), "112");
});

pageTest("editing ends with anything but more editing", "/#mode=solve&ms=100", async (page, { url }) => {
  for (const act of [
    () => page.locator("#top-1").click(),
    () => example(page, "An opening"),
    () => paste(page, FIRST),
    () => choose(page, "Review").then(() => choose(page, "Perfect play")),
    () =>
      cell(page, 1, 1)
        .click()
        .then(() => back(page)),
    () => page.reload(),
    () => openAfresh(page, `${url}/#mode=solve&ms=100&edit=1`),
  ]) {
    await choose(page, "Edit marbles");
    await press(page, "Empty board");
    await cell(page, 6, 6).click();
    await headline(page, SOLVED);
    assert.equal(await board(page), EMPTY.replace(/0$/, "1"));
    assert.ok(await page.getByText("Editing: a click").isVisible());
    await act();
    await headline(page, SOLVED);
    assert.ok(!(await isEditing(page)), String(act));
  }
});
