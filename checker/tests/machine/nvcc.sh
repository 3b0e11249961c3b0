#!/bin/sh
# Stands in for nvcc. It notes its arguments in $CALLS and runs the shell code in $FAULT. What it
# builds is a script that runs $PROGRAM, or for the probe $PROBE.
echo "$*" >>"${CALLS:-/dev/null}"
eval "${FAULT:-}"
for word; do
    case $word in
    on-gpu) printf '#!/bin/sh\n%s\n' "${PROGRAM:-}" >on-gpu && chmod +x on-gpu ;;
    probe) printf '#!/bin/sh\n%s\n' "${PROBE:-}" >probe && chmod +x probe ;;
    esac
done
