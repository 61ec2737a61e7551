#!/usr/bin/env bash
# Folders, labels, ratings, the gradebook and the results database.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"

echo '{"items": [{"metric": "time", "max": 1.5}]}' >rubric.json
mkdir -p class/monday class/friday
stroll class/monday/a10 --set time=1
stroll class/monday/a9 --set time=2 --set trainee=Recorded
stroll class/friday/a9 --set time=1.2
echo "not a recording" >class/broken.trocar
echo "what macOS leaves" >class/._a9.trocar
name="=1+1</b>\"'); DROP TABLE attempts; -- é"
grade() { expect_exit "$1" "$2" score class --rubric rubric.json "${@:3}"; }

grade 2 "2 passed, 1 failed, 0 have no rubric, and 1 could not be scored" class/monday/a9.trocar
grep -q "class/broken.trocar: it is not a Trocar recording" err.txt || fail "the bad file is not listed"
grade 2 '"attempts"' --json
expect_json '[.attempts[] | .grade.score] | sort == [null, 0, 100, 100]'
expect_json '.attempts[3].trainee == "Recorded"'
mv out.txt threads.txt
grade 2 '"attempts"' --json --threads 1
cmp out.txt threads.txt
rm class/broken.trocar

printf 'file,trainee,attempt,OSATS,Remark\nmonday/a10,"%s",10,4.5,Tidy\nmonday/a9.trocar,"%s",9,3,\nnowhere,B,1,1,\n' \
    "${name//\"/\"\"}" "${name//\"/\"\"}" >labels.csv
grade 1 "labels.csv: line 4" --labels labels.csv --db results.db --csv book.csv --json
jq -e --arg name "$name" '[.attempts[1, 2] | [.trainee, .attempt, .ratings]] ==
    [[$name, "9", {"OSATS": 3}], [$name, "10", {"OSATS": 4.5, "Remark": "Tidy"}]]' out.txt >/dev/null ||
    fail "the labels are wrong: $(cat out.txt)"
jq .attempts out.txt >clean.txt
row=$(sqlite3 :memory: ".import --csv book.csv book" "SELECT trainee, score, result, time, \"ratings.OSATS\" FROM book
    WHERE attempt = '10'")
[[ $row == "'$name|100|pass|1|4.5" ]] || fail "the gradebook has $row"
row=$(sqlite3 results.db "SELECT trainee, score, threshold, points, ratings.value FROM gradebook JOIN losses
    USING (id, rubric) JOIN ratings USING (id)")
[[ $row == "$name|0.0|1.5|100.0|3.0" ]] || fail "the database has $row"

# As a spreadsheet saves it.
printf '\xef\xbb\xbfClass list;;\r\n\r\nFile;TRAINEE;Attempt;OSATS;Remark;\r\n'\
'monday\\a10.trocar;"%s";10;4,5;Tidy;\r\n;;;;\r\n%s\r\n' \
    "${name//\"/\"\"}" "class/monday/a9;\"${name//\"/\"\"}\";9;3;;" >saved.csv
grade 1 '"attempts"' --labels saved.csv --json
jq .attempts out.txt | cmp - clean.txt

# The database remembers labels, even of a file that has moved, and grading again adds no row.
mv class/monday class/moved
grade 1 "DROP TABLE" --db results.db --json
expect_json '.attempts[2].ratings.Remark == "Tidy"'
expect_exit 0 "Renamed" score class/moved/a10.trocar --db results.db --trainee Renamed
counts=$(sqlite3 results.db "SELECT count(*), count(DISTINCT trainee), (SELECT count(*) FROM grades),
    (SELECT count(*) FROM metrics WHERE metric = 'tools.hand.time') FROM attempts")
[[ $counts == "3|2|3|4" ]] || fail "the database has $counts"

grade 1 "Trainee 2" --db results.db --anonymous --csv blind.csv --json
! grep -E "DROP|Renamed|Recorded|Tidy|class|friday" out.txt blind.csv || fail "a name is left"
grade 1 '"trainee","attempt","file"' --csv -
[[ $(wc -l <out.txt) == 4 ]] || fail "standard output has more than the gradebook"

cp class/moved/a10.trocar class/copy.trocar
grade 1 "it is the same attempt as"

expect_exit 0 '"trainee":"Andr?","attempt":"é"' score class/copy.trocar --trainee $'Andr\xe9' --attempt é --json

printf 'file,trainee,Remark,Height\ncopy,Trainee\xc2\xa0 C\xc2\xa0,"Slow,\r\n""but"" tidy",5" up\n' >lines.csv
expect_exit 0 '"trainee":"Trainee C"' score class/copy.trocar --labels lines.csv --json
expect_json '.ratings == {"Remark": "Slow, \"but\" tidy", "Height": "5\" up"}'

printf 'file,Student ID,Born,Score\ncopy,17,1999,4\n' >numbers.csv
expect_exit 0 '"ratings":{"Score":4}' score class/copy.trocar --labels numbers.csv --anonymous --json

mkdir trials
stroll trials/Task_B002
printf 'Task_B001\t\tN\t13\t2\t2\t2\t2\t3\t2\r\nTask_B002\tE\t22\t4\t3\t4\t4\t4\t3\t\r\n' >meta_file_Task.txt
expect_exit 0 '"trainee":"B"' score trials/Task_B002.trocar --labels meta_file_Task.txt --json
expect_json '.attempt == "2" and (.ratings | .experience == "E" and .GRS == 22 and .["quality of final product"] == 3)'
