// Perfect play on a stream that the test writes, line by line.

import { chances, move, solution, valued } from "./made-up.js";
import { choose, EMPTY, pending } from "./page.js";

export const STREAM = "/pentago/solve/stream";
export const START = `/#mode=win&ms=30000&board=${EMPTY}`;

const CENTRE = { variation: "1/5 4R, 2/5 4R, 3/5 4R, 1/1 4R" };
const CORNER = { variation: "1/1 4R, 1/5 4R, 2/1 4R, 2/5 4R" };
export const EARLY = solution(
  [valued(move(1, 1), chances(0.4, 0.3, 0.3), CORNER), valued(move(2, 2), chances(0.3, 0.4, 0.3), CENTRE)],
  { final: false },
);
export const LATER = solution(
  [valued(move(2, 2), chances(0.8, 0.1, 0.1), CENTRE), valued(move(1, 1), chances(0.4, 0.3, 0.3), CORNER)],
  { final: false },
);
export const PROVEN = solution([valued(move(2, 2), "win", CENTRE)]);

export const shares = (page) => page.locator("#chances").textContent();

/** Opens Perfect play on a stream that has sent its first line. */
export async function openStream(page, gateway) {
  const stream = gateway.stream(STREAM);
  await choose(page, "Perfect play");
  await stream.send(EARLY);
  await pending(page, "Too close to call");
  return stream;
}
