#!/usr/bin/env bash
# Runs schemathesis against the real binary. Further arguments go to `schemathesis run`.
# WINNING_MOVES_BINARY names the binary (the debug build by default).
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -r "$scratch"' EXIT

# The low ceiling keeps searches of random boards brief. Longer limits are refused, which
# schemathesis mentions in a warning.
env -i "${WINNING_MOVES_BINARY:-$root/target/debug/winning-moves}" \
    --port 0 --max-time-limit-ms 200 >"$scratch/log" 2>&1 &
until address=$(grep -som1 '127\.0\.0\.1:[0-9]*' "$scratch/log"); do
    kill -0 $!
    sleep 0.1
done

cd "$scratch"
schemathesis --config-file "$root/tests/schemathesis/schemathesis.toml" \
    run "$root/openapi.yaml" --url "http://$address" "$@"
