#!/bin/sh
# Usage: frozen-starters.sh
# `git pull` refuses to run if a file that the learner has edited has changed upstream. So once an
# exercise is released, git's copy of its exercise.cu never changes. Until then it is the starter.
set -eu

released=checker/package/released-starters.txt
[ -e .git ] || exit 0

status=0
for starter in checker/specs/[0-9]*/starter.cu; do
    name=$(basename "$(dirname "$starter")")
    file=exercises/$name/exercise.cu
    in_git=$({ git show ":$file" 2>/dev/null || cat "$file"; } | sha256sum | cut -d' ' -f1)
    frozen=$(awk -v name="$name" '$2 == name { print $1; exit }' $released)
    if [ -n "$frozen" ] && [ "$in_git" != "$frozen" ]; then
        echo "$file is released, so commit no change to it. Change only $starter."
        status=1
    elif [ -z "$frozen" ] && [ "$in_git" != "$(sha256sum <"$starter" | cut -d' ' -f1)" ]; then
        echo "git's $file is not the starter. If nobody has it yet, copy the starter over it and"
        echo "\`git add\` it. If it is released, leave it, and add this line to $released:"
        echo "$in_git  $name"
        status=1
    fi
done
exit $status
