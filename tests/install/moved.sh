#!/usr/bin/env bash
# moved.sh BUILD: an installation that is staged under DESTDIR works after it is moved.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

DESTDIR=$PWD/staged cmake --install "$1" --prefix /opt/elsewhere --strip >/dev/null
mv staged/opt/elsewhere "moved here"
[[ -z $(find staged ! -type d) ]] || fail "something was installed outside the prefix"
bash "$SOURCE/tests/install/tree.sh" "$PWD/moved here" "$SOURCE" "$1" /opt/elsewhere

mv "moved here" "odd [a]{b,c}*"
TROCAR="$PWD/odd [a]{b,c}*/bin/trocar" expect_exit 0 "tasks/incision" experiments
