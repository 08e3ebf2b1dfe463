#!/bin/sh
# Finds or installs the programs that the tests run.
set -eu
cd "$(dirname "$0")/.."
tools="$PWD/.tools"
PATH="$PATH:/usr/sbin:$tools/bin"

has() {
    for program in "$@"; do
        if command -v "$program" >/dev/null 2>&1; then return 0; fi
    done
    return 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

install_packages() {
    [ $# = 0 ] || as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

libraries_for() {
    apt-get install --simulate --no-install-recommends "$@" | awk '/^Inst lib/ { print $2 }'
}

# Installing a proxy would start it as a service, on port 80 of the developer's machine.
unpack() {
    for proxy in "$@"; do
        mkdir -p "$tools/bin" "$tools/$proxy" &&
            (cd "$tools/$proxy" && rm -f ./*.deb && apt-get download -qq "$proxy" 2>/dev/null) &&
            dpkg --extract "$tools/$proxy"/*.deb "$tools/$proxy" &&
            cp "$tools/$proxy"/usr/*bin/"$proxy" "$tools/bin" &&
            rm -r "${tools:?}/$proxy" || return 1
    done
}

missing="" webkit="" proxies=""
has "${CHROMIUM:-chromium}" chromium-browser google-chrome \
    /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" || missing="$missing chromium"
has initdb /usr/lib/postgresql/*/bin/initdb || missing="$missing postgresql"
has redis-server valkey-server || missing="$missing redis-server"
has javac || missing="$missing default-jdk-headless"
for program in curl openssl; do has $program || missing="$missing $program"; done
for program in caddy nginx pgbouncer; do has $program || proxies="$proxies $program"; done
if ! has docker-compose && ! docker compose version >/dev/null 2>&1; then
    # Debian 12 has only the first version of Compose.
    if has micromamba && micromamba create --quiet --yes --prefix "$tools/compose" \
        --override-channels --channel conda-forge docker-compose; then
        mkdir -p "$tools/bin" && ln -sf ../compose/bin/docker-compose "$tools/bin"
    else
        missing="$missing docker-compose"
    fi
fi
has WebKitWebDriver || webkit="$webkit webkit2gtk-driver"
has Xvfb || webkit="$webkit xvfb"
wanted="$missing$webkit$proxies"
[ -z "$wanted" ] && exit 0

echo "Installing:$wanted"
# shellcheck disable=SC2046,SC2086
if has apt-get && as_root apt-get update -qq &&
    install_packages $missing $webkit $(libraries_for $proxies) && unpack $proxies; then
    # It only makes the browser tests quicker, and not every system has it.
    case $missing in *chromium*) install_packages chromium-headless-shell 2>/dev/null || true ;; esac
    exit 0
fi
if [ -z "$missing$proxies${REQUIRE_WEBKIT:-}" ]; then
    echo "The test in WebKit will be skipped, since these could not be installed:$webkit" >&2
    exit 0
fi
[ -n "${REQUIRE_WEBKIT:-}" ] || wanted="$missing$proxies"
echo "The tests need these programs, and could not install them:$wanted" >&2
echo "Install them with your package manager, and run make test again." >&2
exit 1
