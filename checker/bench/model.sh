#!/usr/bin/env bash
# What the model's checks cost. Prints rows of: measure, ours, peer, unit, ratio, goal.
# Usage: model.sh PITCHCHECK
set -euo pipefail
export LC_ALL=C
pitchcheck=$(realpath "$1")
bench=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checker/bench/timing.sh
. "$bench/timing.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The peer is the same pipeline with a compiler that drops the checks, and optimises as told.
unchecked=$scratch/$(basename "${CXX:-c++}")
for level in -O0 -O2; do
    cat >"$unchecked$level" <<END
#!/bin/sh
for word; do
    shift
    case \$word in -f*sanitize* | -*asan-* | -mllvm) ;; *) set -- "\$@" "\$word" ;; esac
done
exec ${CXX:-c++} "\$@" $level
END
    chmod +x "$unchecked$level"
done

# A copy of the checker, so that the peers' precompiled headers go with the scratch folder.
cp -r "$pitchcheck" "$(dirname "$pitchcheck")"/{pitch-runner,share} "$scratch"

explain() {
    "$scratch/pitchcheck" explain "$bench/$1" -- "${@:2}" 2>"$scratch/errors" ||
        { cat "$scratch/errors" >&3 && false; }
}
exec 3>&2

# The least processor time of three runs, after one that fills the caches.
seconds() {
    local TIMEFORMAT='%U %S'
    explain elementwise.cu 1 >/dev/null
    for _ in 1 2 3; do
        { time explain elementwise.cu "$1" >"$scratch/peak"; } 2>&1 || exit
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
}

row() {
    awk -v name="$1" -v ours="$2" -v peer="$3" -v unit="$4" -v goal="$5" \
        'BEGIN { printf "%s\t%g\t%g\t%s\t%.2f\t%s\n", name, ours, peer, unit, ours / peer, goal }'
}

checked=$(seconds 256)
peak_mib=$(($(cat "$scratch/peak") / 1024))
plain=$(CXX=$unchecked-O0 seconds 256)
optimised=$(CXX=$unchecked-O2 seconds 256)
small=$(seconds 50)
large=$(seconds 500)
speeds=$(explain wide-copies.cu)
read -r memcpy upload download <<<"$speeds"

describe_machine
echo "# make bench ONLY=model: source to verdict, in processor time: the least of three runs."
printf '# measure\tours\tpeer\tunit\tratio\tgoal\n'
row "256^3 floats, checked against unchecked" "$checked" "$plain" s "at most 5"
row "256^3 floats, checked against unchecked with -O2" "$checked" "$optimised" s "at most 5"
row "256^3 floats, peak memory against one copy of the data" "$peak_mib" 64 MiB "at most 4"
row "500 slices against 50" "$large" "$small" s "at most 12"
row "upload of 16000-byte rows against memcpy" "$upload" "$memcpy" GB/s "at least 0.33"
row "download of 16000-byte rows against memcpy" "$download" "$memcpy" GB/s "at least 0.33"
