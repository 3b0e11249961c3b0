#!/bin/sh
# Usage: example.sh PROGRAM
# One worked example, as nvcc built it, on this machine's GPU. It checks its own result.
set -eu

"$1" >/dev/null
for tool in memcheck initcheck; do
    said=$(compute-sanitizer --tool $tool --report-api-errors no --error-exitcode 9 "$1") ||
        { echo "$said" >&2 && exit 1; }
done
echo "  $(basename "$1") is right, and clean under compute-sanitizer"
