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
    head=$(curl -s -m 20 --path-as-is -D "$scratch/headers" -o "$scratch/body" -w '%{http_code} %{content_type}' "${@:3}" "http://127.0.0.1:$1$2")
    echo "$head$(sed -n 's/.*"code":"\([a-z_]*\)".*/ \1/p' "$scratch/body")"
}

fail() {
    echo "$1" >&2
    exit 1
}

# Usage: expect WHAT WANTED PATH [CURL OPTION...]
expect() {
    local got
    got=$(ask "$front" "${@:3}")
    [[ $got == "$2" ]] || fail "$1: wanted $2, got $got"
    echo "ok: $1"
}

# Checks that the last answer has just one such header. Usage: expect_header NAME PATTERN
expect_header() {
    local got
    got=$(tr -d '\r' <"$scratch/headers" | sed -n "s/^$1: //Ip")
    [[ $got =~ ^$2$ ]] || fail "$1: wanted $2, got $got"
}

# Checks an answer that nginx makes itself. Usage: as for expect
expect_own() {
    expect "$@" -H 'X-Request-Id: order-7' -H 'Origin: https://example.com'
    expect_header x-request-id order-7
    expect_header access-control-allow-origin '\*'
    expect_header access-control-expose-headers x-request-id,retry-after
}

# Checks that nginx and a replica both refuse with no body. Usage: expect_bare WHAT STATUS PATH [CURL OPTION...]
expect_bare() {
    [[ $(ask "${replicas[0]}" "${@:3}") == "$2 " ]] || fail "$1: a replica gives no bare $2"
    expect "$1" "$2 " "${@:3}"
    expect_header content-length 0
}

# Asks when no replica is up. Usage: expect_one_try_each WHAT PATH
expect_one_try_each() {
    local port tries
    : >"$scratch/error.log"
    expect_own "$1" "503 $problem busy" "$2" -d '{}'
    expect_header retry-after 1
    for port in "${replicas[@]}"; do
        tries=$(grep -c "upstream: \"http://127.0.0.1:$port/" "$scratch/error.log" || true)
        ((tries == 1)) || fail "$1: $port was tried $tries times"
    done
}

stop() {
    kill "${pid[$1]}"
    wait "${pid[$1]}"
}

# A new nginx avoids neither replica.
restart_nginx() {
    stop "$front"
    start_nginx
}

search() {
    printf '{"board": "2%035d", "time_limit_ms": %d}' 0 "$1"
}

answer='200 application/json'
problem='application/problem+json'
lanes=(/pin-alley/winning-moves -d '{"lanes": ["IIII"]}')
for port in "${replicas[@]}"; do start "$binary" "$port" --search-workers 1 --search-queue 0 --cors-origins https://example.com; done
start_nginx

for path in /metrics /metrics/ //metrics /%6detrics '/metrics?a' /metrics.html; do
    expect_own "$path is private" "404 $problem not_found" "$path"
done
for unfit in '' 'two words' "$(printf '%0129d' 0)"; do
    expect "an unfit request id is replaced" "404 $problem not_found" /metrics -H "X-Request-Id: $unfit"
    expect_header x-request-id '[0-9a-f]{32}'
done
expect "a replica's own headers are left alone" "$answer" "${lanes[@]}" -H 'X-Request-Id: order-7'
expect_header x-request-id order-7
expect_header access-control-allow-origin ''
printf '%-4194304s' '{"lanes": []}' >"$scratch/large"
expect "a body of 4 MiB" "$answer" "${lanes[0]}" --data-binary "@$scratch/large"
echo >>"$scratch/large"
expect_own "a byte more" "413 $problem too_large" "${lanes[0]}" --data-binary "@$scratch/large"
expect_own "a byte more, in chunks" "413 $problem too_large" /pentago/solve --data-binary "@$scratch/large" -H 'Transfer-Encoding: chunked'

filler() { printf "%0$1d" 0; }
for length in 9000 16000; do
    expect "a cookie of $length bytes" "$answer" "${lanes[@]}" -H "Cookie: $(filler "$length")"
    expect "an address of $length bytes" "$answer" "/healthz?$(filler "$length")"
done
expect "a preflight with a long answer" '200 ' "${lanes[0]}" -X OPTIONS -H 'Origin: https://example.com' \
    -H 'Access-Control-Request-Method: POST' -H "Access-Control-Request-Headers: $(filler 16000)"
expect_bare "a cookie over the limit" 431 "${lanes[@]}" -H "Cookie: $(filler 17000)"
expect_bare "headers that are over it together" 431 "${lanes[@]}" -H "A: $(filler 9000)" -H "B: $(filler 9000)"
expect_bare "an address over the limit" 431 "/healthz?$(filler 17000)"
expect_bare "a broken request line" 400 /healthz -X 'G(T'
expect_bare "a broken length" 400 "${lanes[@]}" -H 'Content-Length: many'
expect_bare "an unknown transfer coding" 400 "${lanes[@]}" -H 'Transfer-Encoding: rot13'
expect_own "a method that nginx refuses" "405 $problem method_not_allowed" /healthz -X TRACE
expect "nginx's own pages have no address" "404 $problem not_found" /./no_body
chmod 0 "$scratch/temp"
printf '%-1000000s' '{"lanes": []}' >"$scratch/large"
expect_own "nginx cannot store a body" "500 $problem internal" "${lanes[0]}" --data-binary "@$scratch/large"
chmod 700 "$scratch/temp"

expect "a long search" "$answer" /pentago/solve -d "$(search 6000)"

# The first line of a 30 s search must come while the search goes on. Usage: expect_stream WHAT PORT
expect_stream() {
    local lines
    lines=$(curl -sN -m 3 -d "$(search 30000)" "http://127.0.0.1:$2/pentago/solve/stream" || true)
    [[ $lines == '{'*'"outcome":"unknown"'* ]] || fail "$1: the lines are held back: got $lines"
    echo "ok: $1"
}
expect_stream "a stream's lines pass as they are written" "$front"

# As a gateway for TLS might be. By nginx's defaults, it holds an answer until a buffer is full.
outer=8283
run_nginx "$outer" "server { listen 127.0.0.1:$outer; location / { proxy_pass http://127.0.0.1:$front; } }"
expect "a stream tells the next proxy not to hold it" '200 application/x-ndjson' /pentago/solve/stream -d "$(search 1)"
expect_header x-accel-buffering no
expect_stream "its lines pass a second nginx too" "$outer"
stop "$outer"

# Usage: metric PORT NAME
metric() {
    curl -fs "http://127.0.0.1:$1/metrics" | sed -n "s/^winning_moves_$2 //p"
}

# A search keeps its place for a moment after its caller has hung up.
for port in "${replicas[@]}"; do
    while (($(metric "$port" searches_running) > 0)); do sleep 0.2; done
done

# Once one of two long searches is refused, the other is sure to hold the replica's only place.
first=http://127.0.0.1:${replicas[0]}
refused=$(metric "${replicas[0]}" searches_refused_total)
curl --no-progress-meter --parallel --parallel-immediate -d "$(search 30000)" "$first"/pentago/solve{,} >/dev/null &
hog=$!
until (($(metric "${replicas[0]}" searches_refused_total) > refused)); do
    kill -0 "$hog"
    sleep 0.2
done
for _ in 1 2 3; do expect "one replica is busy" "$answer" /pentago/solve -d "$(search 2000)"; done
kill "$hog"

stop "${replicas[1]}"
expect "the other stops while the first is avoided" "$answer" "${lanes[@]}"
start "$binary" "${replicas[1]}"

restart_nginx
kill -STOP "${pid[${replicas[0]}]}"
for _ in 1 2 3; do expect "one replica is frozen" "$answer" "${lanes[@]}"; done
kill -CONT "${pid[${replicas[0]}]}"

# Has nginx avoid one replica, and leaves it stopped.
avoid() {
    restart_nginx
    stop "$1"
    for _ in 1 2; do expect "one replica is down" "$answer" "${lanes[@]}"; done
}

# The body is large enough for nginx to keep in a file. Usage: check_avoidance AVOIDED OTHER PATH BODY
check_avoidance() {
    printf '%-1000000s' "$4" >"$scratch/large"
    avoid "$1"
    start "$binary" "$1"
    stop "$2"
    expect "only the avoided replica is up" "$answer" "$3" --data-binary "@$scratch/large"
    expect "both are avoided, and one is up" "$answer" "$3" --data-binary "@$scratch/large"
    start "$binary" "$2"

    avoid "$1"
    stop "$2"
    expect_one_try_each "no replica is up, and one is avoided" "$3"
    expect_one_try_each "no replica is up, and both are avoided" "$3"
    for port in "$1" "$2"; do start "$binary" "$port"; done
}
check_avoidance "${replicas[0]}" "${replicas[1]}" /pentago/solve "$(search 1)"
check_avoidance "${replicas[1]}" "${replicas[0]}" "${lanes[0]}" "${lanes[2]}"

restart_nginx
for port in "${replicas[@]}"; do stop "$port"; done
expect_one_try_each "no replica is up, and neither is avoided" "${lanes[0]}"
