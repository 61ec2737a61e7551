#!/usr/bin/env bash
# The tutorial prints what it shows, and one that shows something else is caught.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
# shellcheck source=tests/support/tutorial.sh
source "$SOURCE/tests/support/tutorial.sh"
follow "$SOURCE/docs/tutorials/reproduce.md"

printf '%s\n' '```sh' 'trocar info paper.trocar' '```' '```text' 'paper.trocar: ... 1 step ...' '```' >planted.md
if (follow planted.md) 2>err.txt; then fail "planted output was not seen"; fi
grep -qF "shows 'paper.trocar" err.txt || fail "$(cat err.txt)"
