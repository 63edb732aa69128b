# shellcheck shell=bash disable=SC2034
# For scripts to source: runs replicas and nginx on the loopback ports that nginx.conf names,
# and stops them on exit.

front=8280
replicas=(8281 8282)
declare -A pid

scratch=$(mktemp -d)
# nginx's workers may run as another user, and keep large bodies here.
chmod a+x "$scratch"
# A job may have ended already, which must not stop the clean-up or change the exit status.
trap 'jobs -p | xargs -r kill 2>/dev/null || true; jobs -p | xargs -r kill -CONT 2>/dev/null || true; wait; rm -r "$scratch"' EXIT

await() {
    curl -fs -o /dev/null --retry 10 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$1/healthz"
}

# Usage: start BINARY PORT [FLAG...]
start() {
    "$1" --port "${@:2}" >/dev/null &
    pid[$2]=$!
    await "$2"
}

# Usage: run_nginx PORT DIRECTIVES
run_nginx() {
    cat >"$scratch/$1.conf" <<EOT
daemon off;
pid $1.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    $2
}
EOT
    PATH=$PATH:/usr/sbin nginx -p "$scratch" -c "$1.conf" -e error.log &
    pid[$1]=$!
    await "$1"
}

start_nginx() {
    run_nginx "$front" "include \"$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/nginx.conf\";"
}
