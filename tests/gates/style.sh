#!/usr/bin/env bash
# style.sh BUILD: the rules that no linter has. Each gate must also catch a planted fault.
build=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

# A row of a table cannot be wrapped.
has_long_lines() { LC_ALL=C.UTF-8 grep -nHP '^(?!\|).{121}' "$@"; }
printf '%121s\n' long >planted.txt
has_long_lines planted.txt >/dev/null || fail "a planted long line was not seen"
mapfile -d '' texts < <(git -C "$SOURCE" ls-files -z -- '*.md' '*.sh' '*.cmake' '*CMakeLists.txt' '*.[ch]' .ci setup)
((${#texts[@]} > 0)) || fail "no files"
if (cd "$SOURCE" && has_long_lines "${texts[@]}"); then fail "those lines have more than 120 columns"; fi

# Two worlds in one process share nothing. Only the terminal and signals belong to the process.
has_variables() { objdump -t "$1" | grep -P '\s[O ] \.t?(bss|data)(?!\.rel\.ro)\S*\s+\w+\s+[^.\s]'; }
echo 'int planted(void) { static int count; return ++count; }' >planted.c
cc -c planted.c -o planted.o
has_variables planted.o >/dev/null || fail "a planted variable was not seen"
find "$build"/{kernels,engine,recorder,formats,render,api,scripting,analysis,studio,cli} -name '*.c.o' \
    ! -path '*/trocar.dir/progress.c.o' >objects.txt
[[ -s objects.txt ]] || fail "no objects"
while read -r object; do
    if has_variables "$object"; then fail "$object keeps state for the whole process"; fi
done <objects.txt
