#!/bin/sh
# Usage: setup.sh LIST...
#
# Names the packages in the lists that are missing. Installs them on Debian and Ubuntu, and stops
# elsewhere. A list has one Debian package a line, or alternatives as `first | second`.
# NAME:ARCHITECTURE is a package for another CPU.
set -euf

has_command() {
    command -v "$1" >/dev/null
}

# Usage: has_header HEADER [FLAG...]
has_header() {
    header=$1
    shift
    echo "#include <$header>" | ${CC:-cc} "$@" -E - >/dev/null 2>&1
}

has_apt() {
    has_command apt-get && has_command dpkg-query
}

# With the names that they provide, which covers packages that were renamed.
list_installed() {
    dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n'
}

is_present() {
    case $1 in
    # What a build needs counts wherever it came from.
    gcc | g++ | clang | cmake | make) has_command "$1" ;;
    npm) has_command npm ;;
    golang-go) has_command go ;;
    binutils) has_command objcopy ;;
    libc6-dev) has_header stdio.h ;;
    libcapstone-dev) has_header capstone/capstone.h ;;
    libcmocka-dev) has_header cmocka.h ;;
    libdouble-conversion-dev) has_header double-conversion/double-conversion.h -x c++ ;;
    libedit-dev) has_header histedit.h ;;
    libgmp-dev) has_header gmp.h ;;
    libjansson-dev) has_header jansson.h ;;
    libutf8proc-dev) has_header utf8proc.h ;;
    *:*) has_apt && [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ] ;;
    *) if has_apt; then list_installed | grep -qxF "$1"; else has_command "$1"; fi ;;
    esac
}

is_any_present() {
    for package in $(echo "$1" | tr '|' ' '); do
        is_present "$package" && return
    done
    return 1
}

stop() {
    echo "$1 Install them, or add SETUP=: to the make command if you have them." >&2
    exit 1
}

wanted=$(awk '{ sub(/#.*/, ""); gsub(/[ \t\r]/, "") } $0 != "" && !seen[$0]++' "$@")
missing=
for line in $wanted; do
    is_any_present "$line" || missing="${missing:+$missing, }$line"
done
[ -n "$missing" ] || exit 0

echo "Missing packages: $missing" >&2
has_apt || stop "These are their names on Debian."
as_root=
if [ "$(id -u)" != 0 ]; then
    has_command sudo || stop "Installing needs root, and there is no sudo."
    as_root=sudo
fi

for architecture in $(echo "$missing" | tr ',' '\n' | sed -n 's/.*://p'); do
    $as_root dpkg --add-architecture "$architecture"
done

# One broken source fails the update, while the others may have all that is needed.
$as_root apt-get -q update || true
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -q -y --no-install-recommends --no-remove satisfy "$missing" ||
    stop "apt-get could not install them."
