#!/usr/bin/env bash
# Lints these tests, and runs the manual's commands and recipes against the real binary.
# Further arguments go to pytest. WINNING_MOVES_BINARY names the binary (the debug build by default).
set -euo pipefail
cd "$(dirname "$0")/../.."

ruff format --diff --quiet tests/manual
ruff check --quiet tests/manual
tests/browser/node_modules/.bin/eslint -c tests/manual/eslint.config.js tests/manual
tests/browser/node_modules/.bin/prettier --print-width 120 --check tests/manual/*.js
PYTHONDONTWRITEBYTECODE=1 pytest -q -p no:cacheprovider tests/manual "$@"
