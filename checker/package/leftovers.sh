#!/bin/sh
# Usage: leftovers.sh
# Unpacking an archive deletes nothing, and the build would still find an older edition's files.
# Each archive brings a list of its files, .edition/ID.files. This sets aside whatever is only in
# the older lists, and then drops those lists.
set -eu

current=.edition/$(sed 's/.*(archive \(.*\))/\1/' .edition/version).files

for list in .edition/*.files; do
    [ "$list" != "$current" ] || continue
    grep -vxFf "$current" "$list" | while IFS= read -r file; do
        [ -f "$file" ] || continue
        folder=$(dirname "$file")
        mkdir -p ".edition/removed/$folder"
        mv --backup=numbered "$file" ".edition/removed/$file"
        rmdir --parents "$folder" 2>/dev/null || true
    done
    rm -f "$list"
done
