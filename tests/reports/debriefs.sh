# shellcheck shell=bash
# One recording's page, as it stands with no script, and what the command refuses.
# shellcheck source=tests/reports/common.sh
source "$SOURCE/tests/reports/common.sh"
pictures_in() { grep -c 'data:image/png;base64,iVBOR' "$1" || true; }

record good.trocar
record bad.trocar stray=0.008 time=0.6 "trainee=Trainee A" attempt=3
hash=$("$TROCAR" info bad.trocar --json | jq -r .hash)

expect_exit 0 "25 out of 100, not passed" report bad.trocar -o bad.html --reference good.trocar --verify --threads 1
says bad.html "Trainee A Attempt 3.*Synthetic.*25 out of 100 Not passed With 1 critical error.*The reference scores 100"
says bad.html "not been validated clinically"
says bad.html "Critical Nerve cut.*50 of 50 Follow the line.*at most 2 mm When [0-9].*Look ahead.*Keep moving"
says bad.html "What went well.*Use one stroke.*The cut.*Reference, from above.*$hash.*replayed"
grep -q 'Leon Sorokin' bad.html || fail "uPlot's licence is missing"
(($(pictures_in bad.html) >= 3)) || fail "pictures are missing"
expect_exit 0 "100 out of 100, passed" report good.trocar -o good.html --no-pictures
lacks good.html 'What to work on|image/png'

echo "== Ratings, and names left out"
printf 'file,economy\nbad.trocar,4 of 5\n' >labels.csv
expect_exit 0 rated.html report bad.trocar -o rated.html --labels labels.csv --no-pictures
says rated.html "Ratings that people gave.*economy 4 of 5"
expect_exit 0 hidden.html report bad.trocar -o hidden.html --anonymous --reference good.trocar --no-pictures
lacks hidden.html 'Trainee A|bad\.trocar|good\.trocar'

echo "== No task, no rubric, nothing at all"
echo 'probe{ sphere = 0.01 }:move{ by = {0.03, 0, 0}, time = 0.1 }' >free.lua
echo 'world{}' >empty.lua
"$TROCAR" run free.lua >/dev/null
"$TROCAR" run empty.lua >/dev/null
expect_exit 0 "no grade" report free.trocar -o free.html
says free.html "Measured, and not graded.*Where the tips went.*Path length 30 mm"
expect_exit 2 empty.trocar report empty.trocar -o empty.html
record other.trocar task=Other
expect_exit 0 "no reference is of the task" report bad.trocar -o alone.html --no-pictures --reference other.trocar
lacks alone.html "Reference, from above"

echo "== Spells that come close together are one error"
cat >shaky.lua <<'END'
world{ gravity = {0, 0, 0} }
local pad = tissue{ box = {0.02, 0.01, 0.02}, at = {0, -0.005, 0}, resolution = 6, mass_scale = 30 }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.009, 1} }
local finger = probe{ name = "finger", sphere = 0.005, at = {0, 0.006, 0} }
for _, pause in ipairs{0.05, 0.05, 0.8, 0.05} do
  finger:move{ by = {0, -0.004, 0}, time = 0.15 }
  finger:move{ by = {0, 0.004, 0}, time = 0.15 }
  wait(pause)
end
END
echo '{"parameters": {"force_limit": 0.05}, "items": [{"metric": "time", "max": 9}]}' >gentle.json
"$TROCAR" run shaky.lua --threads 1 >/dev/null
expect_exit 0 shaky.html report shaky.trocar -o shaky.html --rubric gentle.json --no-pictures
says shaky.html "Errors, in order 1 [^(]* \\(the worst of 3 in a row\\) 2 [0-9.]* s Finger [^(]* N All the metrics"

echo "== Imported motion has paths in place of pictures"
printf '%s 0 0 0 1\n' '0 0 0 0' '0.1 0.01 0 0' '0.2 0.01 0.02 0' '0.3 0.01 0.02 0.01' >hand.tum
expect_exit 0 hand.trocar import hand.tum -o hand.trocar
expect_exit 0 "no grade" report hand.trocar -o hand.html
says hand.html "Imported motion.*Where the tips went.*Path length 40 mm"
lacks hand.html 'image/png|could not be drawn'

echo "== A recording that cannot be drawn"
TMPDIR=$PWD/absent expect_exit 0 "could not be drawn" report bad.trocar -o undrawn.html
says undrawn.html "Follow the line.*This attempt could not be drawn.*All the metrics"

cp bad.trocar edited.trocar
sqlite3 edited.trocar "UPDATE steps SET state_hash = (SELECT state_hash FROM steps WHERE step = 1) WHERE step = 9"
expect_exit 0 "could not be drawn" report edited.trocar -o edited.html --anonymous
lacks edited.html 'image/png|edited\.trocar'
for old in "$SOURCE"/tests/fixtures/*.trocar; do
    expect_exit 0 old.html report "$old" -o old.html --force --threads 1
    says old.html "All the metrics.*For the record"
done

echo "== Refusals leave what was there"
cp good.html before.html
cp good.trocar disguised.html
expect_exit 2 "needs -o" report good.trocar
expect_exit 2 "--force" report bad.trocar -o good.html
expect_exit 2 "must end in .html" report good.trocar -o good.trocar --force
expect_exit 2 "it is a recording" report good.trocar -o disguised.html --force
expect_exit 2 "cannot write" report good.trocar -o absent/page.html
expect_exit 2 edited.trocar report edited.trocar -o good.html --force --verify
expect_exit 2 absent.trocar report absent.trocar -o good.html --force --json
expect_json '.error | contains("absent.trocar")'
expect_exit 2 labels.csv report bad.trocar -o good.html --force --reference labels.csv
expect_exit 2 "no backend" report bad.trocar -o good.html --force --backend abacus
expect_exit 2 "not a folder" report bad.trocar -o good.html --force --debriefs good.trocar
expect_exit 2 "path_length" report bad.trocar -o good.html --force --metric path_lenght
(ulimit -f 40 && expect_exit 2 "cannot write" report bad.trocar -o good.html --force --no-pictures)
cmp good.html before.html
cmp good.trocar disguised.html
[[ -z $(find . -name '*.part') ]] || fail "a draft was left"
expect_exit 0 '"kind":"debrief"' report bad.trocar -o good.html --force --no-pictures --json
says good.html "Not passed"
