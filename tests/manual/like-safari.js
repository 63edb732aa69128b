// Loaded before a recipe, so that it cannot loop over a response's body.
// Node.js loops over streams of its own, so their prototype stays as it is.

function withoutIteration(stream) {
  const pipeThrough = stream.pipeThrough.bind(stream);
  return Object.assign(stream, {
    [Symbol.asyncIterator]: undefined,
    values: undefined,
    pipeThrough: (transform) => withoutIteration(pipeThrough(transform)),
  });
}

const nodeFetch = globalThis.fetch;

globalThis.fetch = async (...request) => {
  const response = await nodeFetch(...request);
  withoutIteration(response.body);
  return response;
};
