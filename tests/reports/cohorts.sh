# shellcheck shell=bash
# Readiness, LC-CUSUM, groups, bad files, debriefs and anonymity.
# shellcheck source=tests/reports/common.sh
source "$SOURCE/tests/reports/common.sh"

# attempts LETTER STRAY...: a trainee's attempts in order. One that strays fails.
attempts() {
    local number=0 stray
    for stray in "${@:2}"; do
        number=$((number + 1))
        record "class/$1/private-$number.trocar" "trainee=Trainee $1" attempt=$number "stray=$stray"
    done
}
attempts A 0.008 0 0.0001 0.0002
attempts B 0 0.008 0.0001
record class/other.trocar task=Other "trainee=Trainee A"
record class/unnamed-1.trocar task=Other stray=0.0001
record class/unnamed-2.trocar task=Other stray=0.0002

expect_exit 0 '"kind":"cohort"' report class -o class.html --json --cusum-limit 0.3
expect_json '[.groups[] | [.task, .attempts]] == [["Other", 3], ["Short cut", 7]]'
expect_json '[.groups[1].trainees[] | [.trainee, .passes, .ready_at, .signal_at]] ==
    [["Trainee A", 3, 3, 4], ["Trainee B", 2, null, null]]'
expect_json '[.groups[1].trainees[].lc_cusum | map(. / (9 / 8 | log) * 1e9 | round / 1e9)] == [[0, 1, 2, 3], [1, 0, 1]]'
expect_json '[.groups[0].trainees[] | select(.trainee == null) | [.passes, .ready]] == [[2, null]]'
says class.html "not been validated clinically.*Trainee A Ready at attempt 3.*Trainee B Needs one more pass"
says class.html "Follow the line at most 2 mm 2 of 7 14.3 of 50"
expect_exit 0 lc_cusum report class/A -o rates.html --json --acceptable 0.2 --unacceptable 0.6
expect_json '.groups[0].trainees[0].lc_cusum[1] - (2 | log) | fabs < 1e-12'
cp class/B/private-1.trocar copy.trocar
expect_exit 0 "same attempt" report class/B/private-1.trocar copy.trocar -o copied.html --metric margin
says copied.html "This counts 1 exact duplicate.*Margin was not measured"
expect_exit 2 "must be below" report class -o refused.html --acceptable 0.3
expect_exit 2 "needs --debriefs" report class -o refused.html --reference class/other.trocar

echo "== A bad file is listed, and the rest get their debriefs, each beside the best reference of its task"
echo junk >class/private-junk.trocar
record references/slow.trocar time=0.35
record references/best.trocar time=0.25
record references/hasty.trocar time=0.1 stray=0.008
record references/of-other.trocar task=Other
mkdir site
expect_exit 2 '"failures"' report class -o site/class.html --debriefs "each #1" --reference references \
    --no-pictures --json
expect_json '.attempts == 10 and (.debriefs | unique | length) == 10'
expect_json '.failures[0].file == "class/private-junk.trocar"'
says site/class.html "Files that could not be graded.*private-junk.trocar"
grep -q "href='../each%20%231/trainee-b-private-2.html'" site/class.html || fail "a link is wrong"
says "each #1/trainee-b-private-2.html" "Trainee B Attempt 2.*Not passed.*Reference best.trocar"
says "each #1/trainee-a-other.html" "Reference of-other.trocar"

echo "== One debrief in the way stops them all"
rm site/class.html "each #1"/trainee-a-*
expect_exit 2 --force report class -o site/class.html --debriefs "each #1" --no-pictures
[[ -z $(find site "each #1" -name 'trainee-a-*' -o -name 'class.*') ]] || fail "some pages were written"

echo "== Names left out"
mkdir hidden
expect_exit 2 '"page"' report class -o hidden/class.html --debriefs hidden --reference references --anonymous \
    --no-pictures --json
expect_json '(.debriefs | length) == 10 and (.groups[1].trainees | length) == 2'
ls hidden >names.txt
for file in out.txt names.txt hidden/*; do lacks "$file" 'trainee[ -][AB]\b|private-|unnamed-|best\.trocar'; done
