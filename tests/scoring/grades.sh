#!/usr/bin/env bash
# A rubric's arithmetic, its hash, and limits from references.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"

cat >rubric.json <<'JSON'
{"name": "Stroll", "pass": 62.5, "items": [
  {"metric": "time", "weight": 2, "max": 1, "slack": 2, "advice": "Be quicker."},
  {"metric": "tools.hand.path_length", "min": 0.05, "max": 0.15},
  {"metric": "measures.missing", "max": 1}],
 "critical": [{"metric": "path_length", "max": 0.5, "label": "Wandered off"}]}
JSON
stroll late --set time=1.5
expect_exit 0 '"passed":true' score late.trocar --rubric rubric.json --json
expect_json '.grade | .score == 62.5 and [.criteria[].lost] == [12.5, 0, 25, 0] and .criteria[0].limit == 1'
expect_json ".grade.recording_hash == \"$(sqlite3 late.trocar 'SELECT hash FROM ending')\""
hash=$(jq -r .grade.rubric_hash out.txt)
expect_exit 0 "-12.50  Time: 1.5 s over the whole attempt; it should be at most 1 s" \
    score late.trocar --rubric rubric.json
for words in "Be quicker." "missing: not measured" "$hash" "not been validated clinically"; do
    grep -qF "$words" out.txt || fail "the table lacks '$words'"
done

stroll later --set time=1.55
expect_exit 1 "61.2 of 100, FAIL" score later.trocar --rubric rubric.json
stroll far --set far=0.6
sed 's/62.5/10/' rubric.json >easy.json
expect_exit 1 "critical  Wandered off: 600 mm" score far.trocar --rubric easy.json
expect_exit 1 '"critical_errors":1' score far.trocar --rubric easy.json --json
expect_json ".grade.score == 50 and .grade.rubric_hash != \"$hash\""

# The hash is of what a rubric says. Stored grades name it, so it must never change.
[[ $hash == 2b49929a57f17202 ]] || fail "the rubric's hash is now $hash"
{
    printf '\xef\xbb\xbf'
    jq -S '.parameters = {"force_limit": 5.0}' rubric.json | sed 's/$/\r/; s/"time"/"Time"/; s/"weight"/"WEIGHT"/'
} >saved.json
expect_exit 0 "$hash" score late.trocar --rubric saved.json

# A task carries its rubric, and a copy through JSON does too.
record own <<'LUA'
task{ name = "Stroll", rubric = "rubric.json", synthetic = true }
probe{ name = "hand", sphere = 0.001 }:move{ by = {0.1, 0, 0}, time = 1.5 }
LUA
mv rubric.json template.json
"$TROCAR" export own.trocar -o own.json >/dev/null
"$TROCAR" import own.json -o copy.trocar >/dev/null
expect_exit 0 '"score":62.5' score copy.trocar --verify --json
expect_json ".task == \"Stroll\" and .synthetic and .grade.rubric_hash == \"$hash\""
expect_exit 0 '"pass":10' score copy.trocar --rubric easy.json --json

# Times of 1, 2 and 3 s have a mean of 2 and a deviation of 1.
mkdir experts
for time in 1 2 3; do stroll "experts/$time" --set "time=$time" --set "far=0.1$time"; done
expect_exit 2 "'missing' cannot be measured" score experts --rubric template.json --derive derived.json
jq 'del(.items[2])' template.json >two.json
expect_exit 0 "3 passed" score experts --rubric two.json --derive derived.json --deviations 1.5
cp derived.json out.txt
expect_json '.items[0] | .max == 3.5 and .min == null and .slack == 2 and .weight == 2 and .advice == "Be quicker."'
expect_near '.items[1].min' 0.105 2e-4
expect_near '.items[1].max' 0.135 2e-4
expect_json '.critical[0].max == 0.5'
expect_exit 2 "already exists" score experts --rubric two.json --derive derived.json
expect_exit 2 "critical error" score experts far.trocar --rubric two.json --derive other.json
expect_exit 2 "at least 2" score late.trocar --rubric two.json --derive other.json
expect_exit 2 "do not share a rubric" score experts --derive other.json
