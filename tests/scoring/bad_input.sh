#!/usr/bin/env bash
# Bad rubrics, tasks, tables, requests and recordings each get a message with the place, and nothing is lost.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"
stroll a

refuse_rubric() {
    echo "$2" >bad.json
    expect_exit 2 "bad.json: $1" score a.trocar --rubric bad.json
}
time='{"metric": "time", "max": 1}'
refuse_rubric "item 2: there is no metric 'path_lenght': did you mean 'path_length'?" \
    "{\"items\": [$time, {\"metric\": \"path_lenght\", \"max\": 1}]}"
refuse_rubric "critical error 1: a tool has no metric 'gap'" '{"critical": [{"metric": "tools.hand.gap", "max": 1}]}'
refuse_rubric "item 1: there is no key 'wieght' here: did you mean 'weight'?" '{"items": [{"wieght": 1}]}'
refuse_rubric "item 1: time needs a min or a max" '{"items": [{"metric": "time"}]}'
refuse_rubric "item 1: max must be a number" '{"items": [{"metric": "time", "max": "2 mm"}]}'
refuse_rubric "item 1: the min of time is over its max" '{"items": [{"metric": "time", "min": 2, "max": 1}]}'
refuse_rubric "item 1: max is given twice" '{"items": [{"metric": "time", "max": 2, "Max": 1}]}'
refuse_rubric "item 1: weight must be from" '{"items": [{"metric": "time", "max": 1, "weight": -1}]}'
refuse_rubric "pass must be from 0 to 100" "{\"pass\": 1e999, \"items\": [$time]}"
refuse_rubric "parameters: there is no key 'limit'" "{\"parameters\": {\"limit\": 1}, \"items\": [$time]}"
refuse_rubric "a rubric needs at least one" '{}'
refuse_rubric "it must be an object" '[]'
refuse_rubric "it is not valid JSON, at line 2" $'{"items":\n[,]}'
refuse_rubric "a rubric may have 64" "$(jq -n "{items: [range(65) | $time]}")"

refuse_task() {
    printf 'tissue{ name = "pad", box = {0.01, 0.01, 0.01}, resolution = 2 }\n%s\nstep()\n' "$2" >bad.lua
    expect_exit 2 "$1" run bad.lua -o bad.trocar
    grep -q "^bad.lua:2: " err.txt || fail "the message has no place: $(cat err.txt)"
}
refuse_task "bad.json: a rubric may have 64" 'task{ rubric = "bad.json" }'
refuse_task "did you mean 'pad'?" 'task{ avoid = { "pda" } }'
refuse_task "avoid must be a list" 'task{ avoid = { sphere = 0.01 } }'
refuse_task "a sphere, a capsule or a box" 'task{ avoid = { { plane = true } } }'
refuse_task "there is no inclusion 'pad'" 'task{ lesion = "pad" }'
refuse_task "at least two points" 'task{ line = { {0, 0, 0} } }'
refuse_task "marks" 'task{ marks = { {0, 20, 0} } }'
refuse_task "up must be a direction" 'task{ up = {0, 0, 0} }'
refuse_task "missing.lua: No such file" 'include("missing.lua")'
refuse_task "must end in .lua" 'include("bad.json")'
echo 'return +' >part.lua
refuse_task "part.lua:1:" 'include("part.lua")'
printf '\n\nprobe{ spere = 1 }\n' >part.lua
refuse_task "part.lua:3: probe" 'include("part.lua")'
echo 'include("part.lua")' >part.lua
refuse_task "overflow" 'include("part.lua")'
echo 'return param("far", 1), 2' >part.lua
record whole --set far=5 <<<'local a, b = include("part.lua") expect(a == 5 and b == 2, "it returns both") step()'

refuse_labels() {
    printf '%b' "$2" >labels.csv
    expect_exit 2 "labels.csv: $1" score a.trocar --labels labels.csv
}
refuse_labels "it has no heading" 'who,when\nA,1\n'
refuse_labels "line 3: line 2 has already named a.trocar" 'file,trainee\na,A\na.trocar,B\n'
refuse_labels "line 2: it has more cells than the heading" 'file,trainee\na,Surname,Name\n'
refuse_labels "line 2: it is not text in UTF-8" 'file,trainee\na,Andr\xe9\n'
refuse_labels "line 2: a quote is not closed" 'file,trainee\na,"A\nb,B\n'
refuse_labels "line 2: a cell may have at most 255 bytes" "file,trainee\na,$(printf '%0300d' 0)\n"

record idle <<<'task{ start = 5 } wait(1)'
expect_exit 2 "idle.trocar: it is empty" score idle.trocar
mkdir empty
expect_exit 2 "empty: this folder has no recording" score empty
expect_exit 2 "missing.trocar: No such file" score missing.trocar --json
expect_exit 2 "a file is needed" score
head -c 20000 a.trocar >cut.trocar
expect_exit 2 "cut.trocar" score cut.trocar

before=$(cksum a.trocar whole.trocar part.lua)
expect_exit 2 "it is not a results database" score a.trocar --db whole.trocar
expect_exit 2 "it is not a results database" score a.trocar --db part.lua
expect_exit 2 "is that of a recording" score --csv a.trocar whole.trocar --force
expect_exit 2 "already exists" score a.trocar --csv part.lua
expect_exit 2 "would replace" score a.trocar --rubric bad.json --csv ./bad.json --force
expect_exit 2 "would replace" score a.trocar --db new.db --csv new.db --force
[[ $(cksum a.trocar whole.trocar part.lua) == "$before" ]] || fail "a file was changed"
expect_exit 0 "No grade" score a.trocar --db results.db
sqlite3 results.db "PRAGMA user_version = 9"
expect_exit 2 "use a newer Trocar" score a.trocar --db results.db

# Unverified rows can hold anything, and must give numbers or a message.
for value in 9223372036854775807 -9223372036854775807 0; do
    for columns in poses:x,qw wrenches:fx tools:step,tool,x strokes:step,first_step,tool,body,stroke \
        cuts:step,tool,to_y \
        tensions:step,stitch events:step,body bodies:body stroke_regions:stroke; do
        for column in $(tr , ' ' <<<"${columns#*:}"); do
            cp "$SOURCE/tests/fixtures/format-3.trocar" odd.trocar
            sqlite3 odd.trocar "UPDATE ${columns%:*} SET $column = $value"
            status=0
            "$TROCAR" score odd.trocar --json >out.txt 2>err.txt || status=$?
            [[ $status -le 2 ]] || fail "$columns: $column = $value gave status $status: $(cat err.txt)"
            expect_json '.error != null or .metrics.time > 0'
        done
    done
done
