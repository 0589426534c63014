# shellcheck shell=bash
# What a user does with Tenure. $consumer has the user's sources, and $work takes what is built.
: "${consumer:?}" "${work:?}"

export CC=gcc CXX=g++
unset CFLAGS CXXFLAGS LDFLAGS LD_LIBRARY_PATH LD_PRELOAD MAKEFLAGS "${!TENURE_@}" "${!GIT_@}"

stage() {
    printf '%4d s  %s\n' $SECONDS "$1"
}

fail() {
    echo "$1" >&2
    exit 1
}

# Usage: expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}") || fail "${*:2}: exit status $?"
    [ "$output" = "$1" ] || fail "${*:2}: printed '$output', not '$1'"
}

# The report shows that the constructor ran, and that the blocks were Tenure's.
expect_report() {
    local report
    report=$(TENURE_STATS=1 "$@" 2>&1) || fail "$*: exit status $?: $report"
    grep -qE '^allocated +[1-9]' <<<"$report" || fail "$*: nothing was allocated: $report"
}

expect_collector() {
    expect_output "kept 1000 nodes, sum 500500000" "$@"
}

# Usage: use_drop_in TENURE
use_drop_in() {
    expect_output $'a\nb' "$1" run sort <<<$'b\na'
    expect_report "$1" run awk 'BEGIN { for (i = 0; i < 1000; i++) seen[i] = i }'
}

# Usage: use_shell TNJS
use_shell() {
    expect_output "10000 18446744073709551616 é" "$1" "$consumer/script.js"
}

# Usage: use_pkg_config [LIBDIR]. With none, the system must find the libraries by itself.
use_pkg_config() (
    [ $# = 0 ] || export PKG_CONFIG_PATH=$1/pkgconfig LD_LIBRARY_PATH=$1
    [[ $(pkg-config --cflags tenure) == *-fno-ivopts* ]] || fail "pkg-config: no -fno-ivopts"
    for kind in "" -static; do
        for program in main:tenure gc:tenure host:tenure-js; do
            pkg-config ${kind:+--static} --cflags --libs "${program#*:}" |
                xargs gcc $kind -o "$work/${program%:*}" "$consumer/${program%:*}.c"
        done
        expect_report "$work/main"
        expect_collector "$work/gc"
        expect_output "" "$work/host"
    done
)

# Usage: configure CMAKE-ARGUMENTS...
configure() {
    rm -rf "$work/tree"
    cmake -S "$consumer" -B "$work/tree" --no-warn-unused-cli "$@" >/dev/null
}

# Usage: use_cmake CMAKE-ARGUMENTS...
use_cmake() {
    local tree=$work/tree kind flags tenure tnjs
    configure "$@"
    cmake --build "$tree" --parallel "$(nproc)" >/dev/null
    { read -r tenure && read -r tnjs; } <"$tree/programs.txt"
    use_drop_in "$tenure"
    [ -z "$tnjs" ] || use_shell "$tnjs"
    for kind in static shared; do
        expect_report "$tree/main_$kind"
        expect_collector "$tree/gc_$kind"
        [ -z "$tnjs" ] || expect_output "" "$tree/host_$kind"
    done
    [ -n "$tnjs" ] || [[ $* == *TENURE_JS=OFF* ]] || fail "$*: there is no engine"

    flags=$(flags_of unrelated)
    [ -z "$flags" ] || fail "$*: a target that does not link Tenure got $flags"
    flags=$(flags_of main_static)$(flags_of main_shared)
    [ "$flags" = " -fno-ivopts -fno-ivopts" ] || fail "$*: the user's two targets got $flags"
    [[ $(ctest --test-dir "$tree" -N) == *"Total Tests: 0"* ]] || fail "$*: adds tests"
    [ -z "$(find "$tree" -name '*_test.dir' -o -name 'example_*.dir' -o -name 'CPack*')" ] ||
        fail "$*: builds tests, examples or packages"
}

# Usage: flags_of TARGET. Folders to include from do not count.
flags_of() {
    grep "\"command\".*/$1\\.dir/" "$work/tree/compile_commands.json" |
        sed -E 's/ -o .*//; s/^[^:]*: "[^ ]*//; s/ (-I|-isystem )(\\"[^"]*"|[^ ]*)//g; s/ +/ /g; s/ $//' ||
        echo "no command"
}

# Usage: use_prefix PREFIX LIBDIR
use_prefix() {
    use_pkg_config "$2"
    use_cmake -DCMAKE_PREFIX_PATH="$1"
}
