#!/usr/bin/env bash
# Restarts two replicas in turn behind nginx, under load, and fails if any request does.
# Needs nginx, wrk and curl, and the loopback ports that nginx.conf names.
#
# Usage: deploy/rolling-restart.sh [BINARY] [SECONDS]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
binary=${1:-target/release/winning-moves}
seconds=${2:-30}
front=8280
replicas=(8281 8282)
declare -A pid

scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -r "$scratch"' EXIT

await() {
    curl -fs -o /dev/null --retry 10 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$1/healthz"
}

start() {
    "$binary" --port "$1" >/dev/null &
    pid[$1]=$!
    await "$1"
}

cat >"$scratch/nginx.conf" <<EOF
daemon off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include "$here/nginx.conf";
}
EOF

cat >"$scratch/load.lua" <<'EOF'
wrk.method = "POST"
wrk.body = '{"lanes": ["IIIII", "II"]}'
function response(status, _, body)
  if status ~= 200 or not body:find('"count":6,', 1, true) then print("wrong answer: " .. status) end
end
EOF

for port in "${replicas[@]}"; do start "$port"; done
PATH=$PATH:/usr/sbin nginx -p "$scratch" -c nginx.conf -e error.log &
await "$front"

wrk -t1 -c32 -d"${seconds}s" -s "$scratch/load.lua" "http://127.0.0.1:$front/pin-alley/winning-moves" >"$scratch/report" &
load=$!

restarts=0
while sleep 1 && kill -0 "$load" 2>/dev/null; do
    port=${replicas[restarts++ % 2]}
    kill -TERM "${pid[$port]}"
    wait "${pid[$port]}"
    start "$port"
done
wait "$load"

uniq "$scratch/report"
if grep -qE 'wrong answer|Non-2xx|Socket errors' "$scratch/report"; then
    echo "$restarts restarts, and some requests failed" >&2
    exit 1
fi
echo "$restarts restarts, no failed request"
