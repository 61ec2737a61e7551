#!/usr/bin/env bash
# `selftest` passes, fails where it should, and claims nothing for a backend that did not run.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

"$TROCAR" backends --json >backends.json
fastest=$(jq -r .default backends.json) absent=$(jq -r 'first(.backends[] | select(.usable | not)).name' backends.json)
expect_exit 2 "there is no backend 'gpu'" selftest --backend gpu
expect_exit 125 "INCOMPLETE" selftest --backend "$absent"
grep -E "^  $absent +not tested: .+" out.txt
expect_exit 0 "PASSED: all 36 runs" selftest --backend "$fastest" --threads 2
grep -E "^  tissue/xpbd/104 +([0-9a-f]{16}) +\1\$" out.txt
for line in Version Compiler CPU GPU System Date; do grep -E "^  $line +\S" out.txt; done

echo "== With one scene's seed changed in a copy of the program, that scene fails on every backend, and no other does"
hash_of() { awk -v name="$1" '$1 == name { print $2 }' out.txt; }
golden=$(hash_of tissue/explicit/7) other=$(hash_of tissue/explicit/6)
bytes=$(fold -w 2 <<<"$golden" | tac | sed 's/^/\\x/' | tr -d '\n')
GOLDEN=$bytes perl -0777 -pe 's/\x07(\0{7}$ENV{GOLDEN})/\x06$1/ or die "the table was not found"' "$TROCAR" >planted
chmod +x planted
TROCAR=./planted expect_exit 1 '"passed":false' selftest --threads 1 --json
usable=$(jq -c '[.backends[] | select(.usable and .name != "double").name]' backends.json)
expect_json "[.differences[] | [.case, .backend, .hash]] == [${usable}[] | [\"tissue/explicit/7\", ., \"$other\"]]"
expect_json "[.cases[].runs[].backend] | unique == ($usable | sort)"
expect_json "[.backends[] | select(.result == \"different\").name] == $usable"
expect_json '[.backends[] | select(.result != "different")] | length > 0 and all(.result == "not tested" and .reason)'
expect_json "(.gpu != null) == ($usable | contains([\"cuda\"]))"
