#!/bin/sh
# Usage: commands.sh PITCHCHECK
# Times each of the learner's commands, through make and directly, in a copy of the course: first
# as a newcomer has it, and then with every exercise solved in a file of nearly 1 MiB.
set -eu
# shellcheck source=checker/bench/timing.sh
. checker/bench/timing.sh
unset MAKEFLAGS MAKELEVEL

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R Makefile book checker exercises lessons solutions "$scratch"
cd "$scratch"
make checker 2>/dev/null
export BACKEND=cpu

# Usage: row LABEL MAKE-ARGUMENTS PITCHCHECK-ARGUMENTS
row() {
    printf '%s, %s\t%s\t%s\n' "$1" "$state" "$(median_milliseconds 5 "make $2")" \
        "$(median_milliseconds 5 "build/pitchcheck $3")"
}

time_commands() {
    file=$(echo exercises/12-*/exercise.cu)
    row start EX=12 'start 12 --backend cpu'
    row check 'check EX=12' 'check 12 --backend cpu'
    row 'check all' check 'check --backend cpu'
    row run 'run EX=12' 'run --backend cpu 12'
    row explain "explain FILE=$file" "explain $file"
    row hint 'hint EX=12' 'hint 12'
    row progress progress progress
    row solution 'solution EX=12 YES=1' 'solution 12 --yes'
    row submit submit submit
    row reset 'reset EX=12' 'reset 12'
}

describe_machine
echo "# make bench ONLY=commands: median of 5 wall-clock times, in milliseconds, with BACKEND=cpu"
printf 'Command\tthrough make\tdirectly\n'
for folder in exercises/[0-9]*; do cp "checker/specs/${folder#*/}/starter.cu" "$folder/exercise.cu"; done
state=starters
time_commands

for folder in exercises/[0-9]*; do
    { cat "solutions/${folder#*/}/exercise.cu" && seq -f '// A long file: this is line %.0f of its notes.' 20000; } \
        >"$folder/exercise.cu"
done
build/pitchcheck check --backend cpu >/dev/null
state='1 MB solutions'
time_commands
