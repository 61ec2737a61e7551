# shellcheck shell=bash
# Makes pages, some with hostile text wherever a user can put any, and has pages.mjs open them in Chromium.
# shellcheck source=tests/reports/common.sh
source "$SOURCE/tests/reports/common.sh"
need command -v chromium
need command -v pdftotext
need test -d "$SOURCE/node_modules/playwright-core"

record class/1.trocar "trainee=Trainee A" attempt=1 stray=0.008 time=0.6
record class/2.trocar "trainee=Trainee A" attempt=2 stray=0.002 time=0.35
record class/3.trocar "trainee=Trainee A" attempt=3
record class/4.trocar "trainee=Trainee B" attempt=1 stray=0.004 time=0.45
expect_exit 0 debrief.html report class/1.trocar -o debrief.html --reference class/3.trocar --threads 1
expect_exit 0 cohort.html report class -o cohort.html --debriefs "each one" --no-pictures --metric line_distance
for attempt in 1 2 3 4; do "$TROCAR" score class/$attempt.trocar --json >score-$attempt.json || (($? == 1)); done

for number in {1..12}; do record "crowd/$number.trocar" "trainee=Trainee $((number % 10))" "stray=${number}e-3"; done
expect_exit 0 crowd.html report crowd -o crowd.html

printf '%s 0 0 0 1\n' '0 0 0 0' '0.1 0.01 0 0' '0.2 0.01 0.02 0' '0.3 0.01 0.02 0.01' >hand.tum
expect_exit 0 hand.trocar import hand.tum -o hand.trocar
expect_exit 0 ungraded.html report hand.trocar -o ungraded.html --debriefs .

export HOSTILE="</script><img src=x onerror=alert(1)>'\"<!--"
file="hostile/<img src=x onerror=alert(2)>'"$'\xff'.trocar
record "$file" "trainee=$HOSTILE" "attempt=$HOSTILE" "task=$HOSTILE" "tool=$HOSTILE" "structure=$HOSTILE" stray=0.008
echo junk >"hostile/<img src=x>.trocar"
jq '(.name, .items[].label, .items[].advice, .critical[].label) = env.HOSTILE' "$here/cut.json" >hostile.json
expect_exit 0 hostile.html report "$file" -o hostile.html --rubric hostile.json --reference "$file" --threads 1
expect_exit 2 hostile-cohort.html report hostile -o hostile-cohort.html --rubric hostile.json

node "$here/pages.mjs"
