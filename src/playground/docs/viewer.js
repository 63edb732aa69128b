// Starts Swagger UI, which the page has loaded as a classic script, on the service's own spec.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

swaggerUi({
  dom_id: "#viewer",
  url: "openapi.yaml",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  // The default sends the spec's address to an online validator.
  validatorUrl: null,
});
