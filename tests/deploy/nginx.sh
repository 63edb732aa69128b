#!/usr/bin/env bash
# Checks deploy/nginx.conf in front of replicas that are busy, frozen and stopped. Needs nginx and curl.
# WINNING_MOVES_BINARY names the binary (the debug build by default).
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
binary=${WINNING_MOVES_BINARY:-$root/target/debug/winning-moves}
# shellcheck source=deploy/replicas.sh
source "$root/deploy/replicas.sh"

# Prints the status, the media type and any problem's code. Usage: ask PORT PATH [CURL OPTION...]
ask() {
    local head
    head=$(curl -s -m 20 --path-as-is -o "$scratch/body" -w '%{http_code} %{content_type}' "${@:3}" "http://127.0.0.1:$1$2")
    echo "$head$(sed -n 's/.*"code":"\([a-z_]*\)".*/ \1/p' "$scratch/body")"
}

# Usage: expect WHAT WANTED PATH [CURL OPTION...]
expect() {
    local got
    got=$(ask "$front" "${@:3}")
    [[ $got == "$2" ]] || { echo "$1: wanted $2, got $got" >&2 && exit 1; }
    echo "ok: $1"
}

stop() {
    kill "${pid[$1]}"
    wait "${pid[$1]}"
}

search() {
    printf '{"board": "%036d", "time_limit_ms": %d}' 0 "$1"
}

answer='200 application/json'
problem='application/problem+json'
lanes=(/pin-alley/winning-moves -d '{"lanes": ["IIII"]}')
for port in "${replicas[@]}"; do start "$binary" "$port" --search-workers 1 --search-queue 0; done
start_nginx

for path in /metrics /metrics/ //metrics /%6detrics '/metrics?a' /metrics.html; do
    expect "$path is private" "404 $problem not_found" "$path"
done
printf '%-4194304s' '{"lanes": []}' >"$scratch/large"
expect "a body of 4 MiB" "$answer" "${lanes[0]}" --data-binary "@$scratch/large"
echo >>"$scratch/large"
expect "a byte more" "413 $problem too_large" "${lanes[0]}" --data-binary "@$scratch/large"
expect "a byte more, in chunks" "413 $problem too_large" /pentago/solve --data-binary "@$scratch/large" -H 'Transfer-Encoding: chunked'
expect "a long search" "$answer" /pentago/solve -d "$(search 6000)"

# Once one of two long searches is refused, the other is sure to hold the replica's only place.
first=http://127.0.0.1:${replicas[0]}
curl --no-progress-meter --parallel --parallel-immediate -d "$(search 30000)" "$first"/pentago/solve{,} >/dev/null &
hog=$!
until [[ $(curl -s "$first/metrics") == *'searches_refused_total 1'* ]]; do
    kill -0 "$hog"
    sleep 0.2
done
for _ in 1 2 3; do expect "one replica is busy" "$answer" /pentago/solve -d "$(search 2000)"; done
kill "$hog"

stop "${replicas[1]}"
expect "the other stops while the first is avoided" "$answer" "${lanes[@]}"
start "$binary" "${replicas[1]}"

# A new nginx avoids neither replica.
stop "$front"
start_nginx
kill -STOP "${pid[${replicas[0]}]}"
for _ in 1 2 3; do expect "one replica is frozen" "$answer" "${lanes[@]}"; done
kill -CONT "${pid[${replicas[0]}]}"

for port in "${replicas[@]}"; do stop "$port"; done
expect "no replica is up" "503 $problem busy" "${lanes[@]}"
