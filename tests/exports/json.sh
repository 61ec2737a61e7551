# shellcheck shell=bash
# A recording goes to JSON and comes back with every row as it was, however the JSON is saved on the way.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"

# The types matter to the hash chain, and quote mode shows them.
rows_of() {
    for table in $(jq -r 'to_entries[] | select(.value | arrays) | .key' plain.json); do
        sqlite3 -readonly -quote "$1" "SELECT '$table', * FROM $table ORDER BY 2, 3"
    done
}

# same_after JSON RECORDING
same_after() {
    expect_exit 0 hash import "$1" -o back.trocar --force --json
    expect_json ".hash == \"$(hash_of "$2")\""
    cmp <(rows_of "$2") <(rows_of back.trocar) || fail "$1 did not give the rows of $2"
}

round_trip() {
    expect_exit 0 plain.json export "$1" -o plain.json --force
    same_after plain.json "$1"
    expect_exit 0 again.json export back.trocar -o again.json --force
    cmp plain.json again.json || fail "$1 gave other JSON the second time"
}

record theatre --seed 9223372036854775807 --set 'label=a "b" \ é'$'\n\t\001' --set count=5000000000000001
round_trip theatre.trocar
expect_exit 0 identical replay back.trocar --threads 1
[[ $(sqlite3 back.trocar "SELECT count(*) FROM poses_si") -gt 100 ]] || fail "the views are missing"
jq -e '.scenario[0].seed == "9223372036854775807" and (.steps | length) == 20 and
       (.parameters | from_entries | .is_on == true and .third == 1 / 3)' plain.json >/dev/null || fail "wrong values"

jq --sort-keys . plain.json >sorted.json
jq --compact-output --ascii-output 'del(.. | nulls)' plain.json >compact.json
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' plain.json; } >WINDOWS.JSON
for saved in sorted.json compact.json WINDOWS.JSON; do same_after $saved theatre.trocar; done
expect_exit 0 "20 steps" import /dev/stdin --format json -o piped.trocar <plain.json

# Text that is not UTF-8, values at the ends of their ranges, and no step at all.
printf -- '-- caf\xE9\nparam("far", math.huge) param("none", "") measure("tiny", 5e-324) measure("vast", -1e300)\n' \
    >odd.lua
expect_exit 0 hash run odd.lua
round_trip odd.trocar
iconv -f UTF-8 -t UTF-16 plain.json >/dev/null || fail "the JSON is not UTF-8"

for fixture in "$SOURCE"/tests/fixtures/format-*.trocar; do round_trip "$fixture"; done

cp theatre.trocar unfinished.trocar
sqlite3 unfinished.trocar "DELETE FROM ending"
round_trip unfinished.trocar
expect_exit 0 unfinished import plain.json -o back.trocar --force

cp theatre.trocar future.trocar
sqlite3 future.trocar "UPDATE meta SET value = 99 WHERE key = 'physics'"
round_trip future.trocar
for extension in csv pvd glb; do
    expect_exit 0 "steps 0 to 20" export future.trocar -o future.$extension --threads 1
done

# A recording that is still growing is exported as it was at one moment.
echo 'frame{} for _ = 1, 200000 do measure("time", now()) step() end' >growing.lua
"$TROCAR" run growing.lua >/dev/null 2>&1 &
writer=$!
until [[ $("$TROCAR" info growing.trocar --json 2>/dev/null | jq '.steps > 2000') == true ]]; do sleep 0.02; done
"$TROCAR" export growing.trocar -o growing.json
kill $writer || true
wait $writer || true
expect_exit 0 "grown.trocar" import growing.json -o grown.trocar
