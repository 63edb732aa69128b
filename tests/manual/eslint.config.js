// Paths are from the repository's root, where `run.sh` starts ESLint.

import shared from "../browser/eslint.config.js";

// Only what both browsers and Node.js have, since the recipes are for both.
const globals = { console: "readonly", fetch: "readonly", TextDecoderStream: "readonly" };

export default [...shared, { files: ["tests/manual/**"], languageOptions: { globals } }];
