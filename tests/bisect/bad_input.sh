#!/usr/bin/env bash
# Mistakes are refused before anything is built.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
record plain.trocar
revision start
revision end young=1900
git -C repo checkout -q --orphan unrelated
revision stranger

refuse() {
    expect_exit 2 "$@"
    ! grep building err.txt || fail "it built before it refused $*"
}
search=(bisect plain.trocar --repo repo --good start --bad end)

refuse "--good is needed" bisect plain.trocar
refuse "no commit 'nope'" "${search[@]}" --good nope
refuse "no commit '--all'" "${search[@]}" --bad=--all
refuse "no commit 'end:build.sh'" "${search[@]}" --bad end:build.sh
refuse "same commit" "${search[@]}" --bad start
refuse "swap them" "${search[@]}" --good end --bad start
refuse "share no history" "${search[@]}" --bad stranger
refuse "must be a clone" "${search[@]}" --repo missing
GIT_CEILING_DIRECTORIES=$PWD refuse "not a git repository" "${search[@]}" --repo worlds
for tolerance in "" -1 nan 0,5 1cm 5% "=1" top= top=1mm; do
    refuse "--tolerance takes millimetres" "${search[@]}" --tolerance "$tolerance"
done
for tolerance in 20 0% top=5%; do refuse "such as 20%" "${search[@]}" --slower --tolerance $tolerance; done
refuse "did you mean 'top'" "${search[@]}" --tolerance tip=1
echo "wait(0.1)" >more.lua
for step in 0 20; do
    "$TROCAR" run more.lua --from plain.trocar --step $step --force
    refuse "branches from another" bisect more.trocar --repo repo --good start --bad end --tolerance top=1
done
refuse "--samples goes with" "${search[@]}" --samples 3
refuse "avx2" "${search[@]}" --backend avx3
refuse "gone.lua" "${search[@]}" --scenario gone.lua
refuse "cannot keep builds there" "${search[@]}" --cache plain.trocar

refuse "missing.trocar" bisect missing.trocar --repo repo --good start --json
expect_json '.error'
cp plain.trocar altered.trocar
sqlite3 altered.trocar "UPDATE poses SET x = x + 1 WHERE step = 3"
refuse "altered" bisect altered.trocar --repo repo --good start

# Names stay text.
odd="-a b'\$c;é"
mv repo "./$odd"
mv plain.trocar "./$odd.trocar"
expect_exit 0 "first bad commit" bisect --repo="$odd" --cache "my cache" --good start --bad end -- "$odd.trocar"
