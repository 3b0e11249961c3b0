#!/bin/sh
# Stands in for a compiler or a linker. It is $REAL_TOOL, but runs the shell code in $FAULT in place
# of making an object or a library.
case "$*" in
*" -c "* | -shared*) eval "$FAULT" ;;
esac
exec "$REAL_TOOL" "$@"
