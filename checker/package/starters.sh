#!/bin/sh
# Usage: starters.sh
# Neither an archive nor `git pull` may change a learner's exercise.cu, so starters reach it from
# here. A file is replaced only if it is, byte for byte, an earlier starter of its exercise.
set -eu

# A line of either is the SHA-256 of a starter and its exercise's name. Later lines are newer.
released=checker/package/released-starters.txt
delivered=exercises/.starters

# A read-only copy stays as it is.
[ -w exercises ] || exit 0

set --
for file in checker/specs/[0-9]*/starter.cu exercises/*/exercise.cu; do
    [ ! -f "$file" ] || [ ! -r "$file" ] || set -- "$@" "$file"
done
[ -e $delivered ] || : >>$delivered

# Prints "ACTION SHA-256 NAME" for each exercise that needs something done.
plan() {
    sha256sum "$@" | awk -v released=$released -v delivered=$delivered '
        FILENAME == released || FILENAME == delivered {
            is_starter[$1, $2] = 1
            latest[$2] = $1
            if (FILENAME == delivered) was_delivered[$2] = 1
            next
        }
        { split($2, path, "/") }
        path[1] == "checker" { starter[path[3]] = $1; names[++count] = path[3] }
        path[1] == "exercises" { answer[path[2]] = $1 }
        END {
            for (i = 1; i <= count; i++) {
                name = names[i]
                is_corrected = (name in latest) && latest[name] != starter[name]
                if (!(name in answer) && !(name in was_delivered)) action = "create"
                else if (answer[name] == starter[name] || answer[name] == "") action = "record"
                else if ((answer[name], name) in is_starter) action = "replace"
                else action = is_corrected ? "keep" : "record"
                if (action != "record" || is_corrected || !(name in was_delivered))
                    print action, starter[name], name
            }
        }' $released $delivered -
}

# By renaming, so that a kill cannot leave half a starter, which would look like an answer.
copy_starter() {
    trap 'rm -f "$file.$$"' EXIT
    cat "checker/specs/$name/starter.cu" >"$file.$$"
    mv "$1" "$file.$$" "$file"
}

plan "$@" | while read -r action sum name; do
    file=exercises/$name/exercise.cu
    [ -w "exercises/$name" ] || continue
    case $action in
    create) copy_starter --no-clobber ;;
    replace)
        copy_starter --force
        echo "$name has a corrected starter."
        ;;
    keep)
        echo "$name has a corrected starter. Your answer is not changed."
        echo "  \`make reset EX=${name%%-*}\` gives you the new starter, and backs up your answer."
        ;;
    esac
    echo "$sum  $name" >>$delivered
done >&2
