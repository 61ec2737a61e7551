#!/usr/bin/env bash
# run.sh HAS_PAGES NAME: runs NAME.mjs in an empty folder, if the machine has what that needs.
# shellcheck source=tests/support/pages.sh
source "$SOURCE/tests/support/pages.sh"
here=$SOURCE/tests/studio
need test -d "$SOURCE/node_modules/ws"
case $2 in
browser) need command -v chromium ;;
trackers)
    need test -d /usr/include/openigtlink
    c++ -Wall -Wextra -Werror -isystem /usr/include/openigtlink "$here/igtl_sender.cpp" -lOpenIGTLink -o igtl_sender
    ;;
esac
cp "$here/scene.lua" .
node "$here/$2.mjs"
