# shellcheck shell=bash
# What the tests of sweeps share.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
cp "$SOURCE/tests/sweep/drop.lua" .

# expect_sql FOLDER QUERY ANSWER, with rows joined by spaces.
expect_sql() {
    local answer
    answer=$(sqlite3 "$1/results.sqlite" "$2" | paste -sd ' ')
    [[ $answer == "$3" ]] || fail "$2 gave '$answer' in $1; expected '$3'"
}

# Everything in a table but the time that each run took.
rows_of() { sqlite3 -json "$1/results.sqlite" "SELECT * FROM runs" | jq -c '.[] | del(.seconds)'; }

expect_same_rows() {
    rows_of "$1" >first.rows
    rows_of "$2" >second.rows
    [[ -s first.rows ]] || fail "$1 has no rows"
    diff first.rows second.rows || fail "$1 and $2 differ"
}

# await COMMAND...: until it succeeds. The limit is there only to end a test that has failed.
await() {
    local deadline=$((SECONDS + 200))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

# has_files COUNT FOLDER NAME: at least that many runs have such a file.
has_files() { (($(find "$2" -name "$3" 2>/dev/null | wc -l) >= $1)); }

# Tells apart a result that was written again from one that was kept.
list_results() { find "$1" -name result.json -printf '%p %i %T@\n' | sort; }

# expect_kept LIST FOLDER: the results of an earlier list_results are untouched.
expect_kept() {
    [[ -s $1 ]] || fail "$1 lists no results"
    [[ -z $(list_results "$2" | comm -23 "$1" -) ]] || fail "finished runs in $2 were done again"
}

# expect_end PROCESS STATUS
expect_end() {
    local status=0
    wait "$1" || status=$?
    [[ $status == "$2" ]] || fail "the sweep ended with status $status; expected $2"
}

# write_tetrahedron FILE SIZE
write_tetrahedron() {
    printf 'v 0 0 0\nv %s 0 0\nv 0 %s 0\nv 0 0 %s\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' "$2" "$2" "$2" >"$1"
}

# Values that a shell, Slurm, SQL, a path or a spreadsheet would act on, and the same as a list for --set.
# shellcheck disable=SC2016
awkward_values=('$(touch ran)' '`touch ran`' "'; touch ran; '" '"; DROP TABLE runs; --' '../../out' '=1+1' '@A1' '-x'
    $'two\n#SBATCH --hold' 'a,b' 'back\slash' '%j %s *' 007 '' 'µ ü')
awkward_list=$(printf '%s\0' "${awkward_values[@]}" | sed -z 's/[\\,]/\\&/g' | tr '\0' ,)
awkward_list=${awkward_list%,}

expect_awkward_values() {
    local expected
    expected=$(printf '%s\0' "${awkward_values[@]}" | jq -Rsc 'rtrimstr("\u0000") | split("\u0000")')
    [[ $(rows_of "$1" | jq -sc 'map(.label)') == "$expected" ]] || fail "the values changed in $1"
    [[ -z $(find . -name ran -o -name out) ]] || fail "a value was acted on"
}
