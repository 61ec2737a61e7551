#!/usr/bin/env bash
# Every link leads to a file and a heading of the manual as it is installed, and the index has every page.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
cp -r "$SOURCE/README.md" "$SOURCE/docs" .

anchors() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }
broken_links() {
    local page link file
    { grep -roP --include '*.md' '\]\(\K(?!https://)[^)]+' . || true; } | while IFS=: read -r page link; do
        file=${page%/*}/${link%#*}
        [[ $link != '#'* ]] || file=$page
        [[ -f $file && ($link != *'#'* || $'\n'$(anchors "$file")$'\n' == *$'\n'"${link#*#}"$'\n'*) ]] ||
            echo "$page: $link"
    done
}

echo '[a](../setup) [b](lua.md#nothing) [c](lua.md#tools)' >docs/planted.md
[[ $(broken_links | xargs) == "./docs/planted.md: ../setup ./docs/planted.md: lua.md#nothing" ]] ||
    fail "only the two planted links should be broken: $(broken_links)"
rm docs/planted.md

for page in docs/*.md docs/*/*.md; do
    [[ $page == docs/README.md ]] || grep -qF "](${page#docs/})" docs/README.md || fail "the index lacks $page"
done
