#!/bin/sh
# Finds or installs the programs that the tests run: Chromium, PostgreSQL and Redis.
set -eu

has() {
    for program in "$@"; do
        if command -v "$program" >/dev/null 2>&1; then return 0; fi
    done
    return 1
}

missing=""
has "${CHROMIUM:-chromium}" chromium-browser google-chrome \
    /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" || missing="$missing chromium"
has initdb /usr/lib/postgresql/*/bin/initdb || missing="$missing postgresql"
has redis-server valkey-server || missing="$missing redis-server"
[ -z "$missing" ] && exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
echo "Installing:$missing"
# shellcheck disable=SC2086
if has apt-get && $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >/dev/null; then
    exit 0
fi
echo "The tests need these programs, and could not install them:$missing" >&2
echo "Install them with your package manager, and run make test again." >&2
exit 1
