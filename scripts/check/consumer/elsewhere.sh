#!/bin/bash
# Usage: elsewhere.sh DELIVERY ABSENT...
#
# A user who has only the folder DELIVERY, from consumers.sh: a .deb, an installation that was moved,
# and the unpacked source archive. They were made from the paths ABSENT. Needs root.
set -euo pipefail

delivery=$1
for path in "${@:2}"; do
    [ ! -e "$path" ] || { echo "$path is within reach" >&2 && exit 1; }
done

consumer=$delivery/consumer
work=$(mktemp -d)
is_installed=false
trap '! $is_installed || dpkg --purge tenure >/dev/null; rm -rf "$work"' EXIT
# shellcheck source=scripts/check/consumer/uses.sh
. "$consumer/uses.sh"
cd "$work"

# CMake finds nothing outside Tenure, and the engine's dependencies cannot be included.
mkdir -p absent/double-conversion
for header in gmp.h jansson.h utf8proc.h histedit.h double-conversion/double-conversion.h; do
    echo '#error libtenure may not need this' >"absent/$header"
done
find_nothing=(-DCMAKE_FIND_ROOT_PATH="$work/absent" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}"=ONLY")

# Usage: expect_refusal MESSAGE CMAKE-ARGUMENTS...
expect_refusal() {
    ! configure "${@:2}" 2>refusal || fail "${*:2}: was accepted"
    tr -s ' \n' ' ' <refusal | grep -qF "$1" || fail "${*:2}: $(cat refusal)"
}

# Usage: check_man_page PROGRAM PAGE
check_man_page() {
    local word
    LC_ALL=C MANWIDTH=80 man --warnings=w --local-file "$2" >page 2>warnings
    [ ! -s warnings ] || fail "$2: $(cat warnings)"
    "$1" --help | grep '^  ' | grep -oE -- '--[a-z][a-z0-9-]*|TENURE_[A-Z_]+' | while read -r word; do
        grep -qE -- "$word([^a-z-]|\$)" page || fail "$2 lacks $word"
    done
}

moved_prefix() {
    local prefix="$delivery/moved prefix" libdir
    libdir=$(dirname "$(find "$prefix" -name libtenure.a)")
    use_prefix "$prefix" "$libdir"
    ! grep -rE '/usr/.*\.(a|so)\b' "$libdir"/{cmake,pkgconfig} || fail "a dependency's path is built in"
    configure -DCMAKE_PREFIX_PATH="$prefix" "${find_nothing[@]}" -DWITHOUT_HOSTS=ON
    expect_refusal libgmp-dev -DCMAKE_PREFIX_PATH="$prefix" "${find_nothing[@]}" -DCOMPONENTS=js_static
    expect_refusal "compatible with requested version" -DCMAKE_PREFIX_PATH="$prefix" -DVERSION=2
    check_man_page "$prefix/bin/tenure" "$prefix/share/man/man1/tenure.1"
    check_man_page "$prefix/bin/tnjs" "$prefix/share/man/man1/tnjs.1"
}

# The stub fails whatever asks for git, and there is no C++ compiler.
archive_alone() (
    mkdir stubs
    printf '#!/bin/sh\ntouch "%s/asked-git"\nexit 1\n' "$work" >stubs/git
    chmod +x stubs/git
    export PATH=$work/stubs:$PATH CPATH=$work/absent CXX=false
    libdir=lib/$(gcc -print-multiarch)
    cp -r "$delivery/source" unpacked
    make -C unpacked SETUP=: CMAKE_ARGS="-DTENURE_JS=OFF -DTENURE_TESTS=OFF ${find_nothing[*]} \
        -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DCMAKE_INSTALL_LIBDIR=$libdir" >/dev/null
    cmake --install unpacked/build --prefix "$work/first" >/dev/null
    [ ! -e asked-git ] || fail "the build ran git"
    rm -r unpacked
    mv first multiarch
    rm multiarch/"$libdir"/*.so
    use_cmake -DCMAKE_PREFIX_PATH="$work/multiarch" -DTENURE_JS=OFF
)

fetched() {
    cp -r "$delivery/source" repository
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    git -C repository init --quiet --initial-branch main
    git -C repository add --all
    git -C repository -c user.name=Tenure -c user.email= commit --quiet --message Sources
    use_cmake -DREPOSITORY="file://$work/repository"
    CXX=false configure -DREPOSITORY="file://$work/repository" -DTENURE_JS=OFF "${find_nothing[@]}"
}

installed_deb() {
    local deb=$delivery/tenure.deb file
    ! dpkg --status tenure &>/dev/null || fail "the package tenure is installed: remove it first"
    is_installed=true
    dpkg --install "$deb" >/dev/null
    [[ $(ldconfig -p) == *libtenure-js.so.1* ]] || fail "ldconfig did not run"
    use_drop_in tenure
    use_shell tnjs
    use_pkg_config
    use_cmake
    dpkg --purge tenure >/dev/null
    is_installed=false
    [[ $(ldconfig -p) != *libtenure* ]] || fail "ldconfig did not run on removal"

    [[ $(dpkg-deb --field "$deb" Depends) == *libc6*libgmp10* ]] || fail "Depends lacks a library"
    dpkg-deb --extract "$deb" files
    cd files/usr
    for file in bin/* $(find lib -name '*.so.1'); do
        [[ $(file --dereference "$file") == *", stripped"* ]] || fail "$file is not stripped"
    done
    gzip --test share/man/man1/{tenure,tnjs}.1.gz share/doc/tenure/changelog.gz
    for file in "MIT License" "UNICODE LICENSE V3" GCC double-conversion utf8proc jansson; do
        grep -q "$file" share/doc/tenure/copyright || fail "no notice for $file"
    done
}

stage "a prefix that was moved"
moved_prefix
stage "the archive without git or the engine's dependencies, multiarch, without the .so links"
archive_alone
stage "FetchContent"
fetched
stage "the .deb"
installed_deb
stage "done"
