// A proxy that serves the service under a path prefix, and holds or fails the requests that a test names.

import { once } from "node:events";
import http from "node:http";

const PREFIX = "/games/v1";

export const BAD_GATEWAY = { status: 502, type: "text/html", body: "<h1>502 <b>Bad</b> Gateway</h1>" };

export async function startGateway(upstream) {
  const rules = new Set();
  const posted = [];

  async function handle(request, response) {
    if (!request.url.startsWith(PREFIX)) return response.writeHead(404).end();
    const path = request.url.slice(PREFIX.length) || "/";
    const body = Buffer.concat(await request.toArray());
    if (request.method === "POST") posted.push({ path, body });
    const rule = request.method === "POST" && [...rules].findLast(({ route }) => path.startsWith(route));
    if (rule) await rule.apply(response, body);
    if (response.writableEnded || response.destroyed) return;
    const forwarded = http.request(upstream + path, { method: request.method, headers: request.headers, agent: false });
    forwarded.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    forwarded.on("error", () => response.destroy());
    response.on("close", () => forwarded.destroy());
    forwarded.end(body);
  }

  const server = http.createServer((request, response) => handle(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,

    /** The bodies that were sent to a route. */
    sent: (route) => posted.filter(({ path }) => path === route).map(({ body }) => JSON.parse(body)),

    /** Keeps requests waiting until `release`. `arrived` and `hungUp` are of the first. */
    hold(route = "/") {
      const [arrived, hungUp, released] = [deferred(), deferred(), deferred()];
      const rule = {
        route,
        apply(response) {
          arrived.resolve();
          response.on("close", () => response.writableEnded || hungUp.resolve());
          return released.promise;
        },
      };
      rules.add(rule);
      return { arrived: arrived.promise, hungUp: hungUp.promise, release: () => released.resolve(rules.delete(rule)) };
    },

    /** Answers in the service's place, until the function that this returns is called. */
    fail(route, { status, type = "application/json", body = "" }) {
      const rule = { route, apply: (response) => response.writeHead(status, { "content-type": type }).end(body) };
      rules.add(rule);
      return () => rules.delete(rule);
    },

    /** The same, with an answer of the test's own making, or a function that makes one from the request. */
    answer(route, json) {
      const answerTo = (body) => JSON.stringify(typeof json === "function" ? json(JSON.parse(body)) : json);
      const rule = { route, apply: (response, body) => response.end(answerTo(body)) };
      rules.add(rule);
      return () => rules.delete(rule);
    },

    /** Answers the next request with a stream that the test writes. */
    stream(route) {
      const [opened, hungUp] = [deferred(), deferred()];
      const rule = {
        route,
        apply(response) {
          rules.delete(rule);
          opened.resolve(response.writeHead(200, { "content-type": "application/x-ndjson" }));
          return once(response, "close").then(() => response.writableEnded || hungUp.resolve());
        },
      };
      rules.add(rule);
      return {
        hungUp: hungUp.promise,
        write: async (text) => (await opened.promise).write(text),
        send: async (json) => (await opened.promise).write(`${JSON.stringify(json)}\n`),
        end: async () => (await opened.promise).end(),
        breakOff: async () => (await opened.promise).destroy(),
      };
    },

    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
