#!/bin/bash
# Usage: isolate.sh FOLDER... -- COMMAND...
#
# Runs COMMAND in a mount namespace of its own. There each FOLDER is empty, and the system's folders
# lie under layers that take its writes and end with it. Needs root.
set -euo pipefail

enter() {
    local layers folder layer
    layers=$(dirname "$0")/layers
    mkdir -p "$layers"
    mount -t tmpfs layers "$layers"
    for folder in /etc /usr /var; do
        layer=$layers$folder
        mkdir -p "$layer"/{upper,work}
        mount -t overlay overlay -o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" $folder
    done
    while [ "$1" != -- ]; do
        mount -t tmpfs empty "$1"
        shift
    done
    exec "${@:2}"
}

exec unshare --mount --propagation private bash -euc "$(declare -f enter); enter \"\$@\"" "$0" "$@"
