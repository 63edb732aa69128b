// Starts Swagger UI, which the page has loaded as a classic script, on the service's own spec.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

/**
 * Swagger UI parses an answer as one JSON value if its type has "json" in it. A stream is shown as the text that it is.
 * @param {unknown} ResponseBody
 * @param {{ React: { createElement: (component: unknown, props: object) => unknown } }} system
 */
function showingStreams(ResponseBody, { React }) {
  return (/** @type {{ contentType?: string }} */ props) =>
    React.createElement(
      ResponseBody,
      props.contentType?.includes("ndjson") ? { ...props, contentType: "text/plain" } : props,
    );
}

swaggerUi({
  dom_id: "#viewer",
  url: "openapi.yaml",
  plugins: [() => ({ wrapComponents: { responseBody: showingStreams } })],
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  // The default sends the spec's address to an online validator.
  validatorUrl: null,
});
