#!/usr/bin/env bash
# capture and trocar render, as a user meets them.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }
differ() { if [[ ! -s $1 || ! -s $2 ]] || cmp -s "$1" "$2"; then fail "$1 and $2 are the same, or missing"; fi; }
size_of() { od -An -j16 -N8 -tu4 --endian=big "$1" | xargs; }

cat >cut.lua <<'LUA'
local function shoot(name, view) if param("pictures", true) then capture(name, view) end end
local block = tissue{ box = {0.04, 0.02, 0.02}, resolution = 8 }
block:pin{ min = {-1, -1, -1}, max = {-0.015, 1, 1} }
shoot("bare", { size = {160, 90} })
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {0.002, -0.015, -0.02} }
shoot("armed", { size = {160, 90} })
knife:move{ by = {0, 0, 0.04}, time = 0.1 }
shoot("cut", { size = {160, 90}, eye = vec(0.05, 0.06, 0.1), target = {0, 0, 0}, colour = "stress", range = {0, 300},
               layers = { "sweep", "forces" }, legend = false })
probe{ sphere = 0.004, at = {0, 0.02, 0} }
wait(0.05)
shoot("end.png", { size = {160, 90}, view = "top", layers = "nodes" })
LUA
mkdir out frames
expect_exit 0 '"hash"' run cut.lua -o out/cut.trocar --json
hash=$(jq -r .hash out.txt)
expect_exit 0 "$hash" run cut.lua -o plain.trocar --set pictures=false
expect_exit 0 identical replay out/cut.trocar
[[ $(size_of out/cut.png) == "160 90" ]] || fail "the capture is not of the size asked for"

# Each capture comes back from the recording alone, though tools were made between it and the next step.
for name in bare armed cut end.png; do
    expect_exit 0 again.png render out/cut.trocar -o again.png --capture $name --backend scalar --threads 1
    same again.png "out/${name%.png}.png"
done
differ out/bare.png out/armed.png
expect_exit 0 "step 6" render out/cut.trocar -o again.png --capture cut --view top --colour piece --size 64x48
[[ $(size_of again.png) == "64 48" ]] || fail "an option did not change the capture's view"

small=(render out/cut.trocar --size 160x90)
expect_exit 0 "step 0" "${small[@]}" -o start.png --step 0
same start.png out/armed.png
expect_exit 0 last.png "${small[@]}" -o last.png --view top --layers nodes --json
expect_json '.pictures == ["last.png"] and .step == 9 and .width == 160 and .identical and .warnings == []'
same last.png out/end.png

expect_exit 0 f-0002 "${small[@]}" -o frames/f.png --every 3 --first 2 --json
expect_json '.step == 8 and .pictures == ["frames/f-0000.png", "frames/f-0001.png", "frames/f-0002.png"]'
differ frames/f-0000.png frames/f-0002.png

# A sequence's camera and colours take in its last frame from the first one on.
echo 'tissue{ box = {0.02, 0.02, 0.02}, resolution = 2 } wait(0.1)' >fall.lua
expect_exit 0 "6 steps" run fall.lua
for plan in "all 3 6" "ends 6 6" "half 3 3"; do
    read -r name every last <<<"$plan"
    expect_exit 0 "step $last" render fall.trocar -o "frames/$name.png" --size 64x64 --colour speed \
        --every "$every" --step "$last"
done
same frames/all-0000.png frames/ends-0000.png
same frames/all-0002.png frames/ends-0001.png
differ frames/all-0000.png frames/half-0000.png

echo 'tissue{ ellipsoid = {0.03, 0.02, 0.02}, resolution = 6 } capture("still", "front")' >still.lua
expect_exit 0 "0 steps" run still.lua
expect_exit 0 "1280 x 720" render still.trocar -o again.png --view front
same again.png still.png
echo 'step() capture("nothing", { size = {16, 16} })' >empty.lua
expect_exit 0 "1 steps" run empty.lua

cp out/cut.trocar diverged.trocar
sqlite3 diverged.trocar "UPDATE steps SET state_hash = '0' WHERE step = 4"
expect_exit 0 "diverges at step 4" render diverged.trocar -o frames/d.png --every 9 --size 32x32 --json
expect_json '.identical == false and .first_divergence.step == 4 and (.warnings | length) == 1'
cp out/cut.trocar altered.trocar
sqlite3 altered.trocar "UPDATE bodies SET name = 'other'"
expect_exit 2 "altered or damaged" render altered.trocar -o x.png

expect_exit 2 "needs -o" render out/cut.trocar
expect_exit 2 "must end in .png" "${small[@]}" -o out/cut.trocar
expect_exit 2 "missing.trocar: No such file" render missing.trocar -o x.png
expect_exit 2 "there is no step 10: it has 9" "${small[@]}" -o x.png --step 10
expect_exit 2 "it has 'bare', 'armed', 'cut'" "${small[@]}" -o x.png --capture cot
expect_exit 2 "not both" "${small[@]}" -o x.png --capture cut --step 1
expect_exit 2 "needs every" "${small[@]}" -o x.png --first 2
expect_exit 2 "is after the last" "${small[@]}" -o x.png --every 1 --first 5 --step 4
expect_exit 2 "did you mean 'front'?" "${small[@]}" -o x.png --view fornt
expect_exit 2 "did you mean 'sweep'?" "${small[@]}" -o x.png --layers nodes,swep
expect_exit 2 "did you mean --colour?" "${small[@]}" -o x.png --color piece
expect_exit 2 "from 16 to 4096" "${small[@]}" -o x.png --size 5000x100
expect_exit 2 "three numbers" "${small[@]}" -o x.png --eye 1,2
expect_exit 2 "same place" "${small[@]}" -o x.png --eye 1,2,3 --target 1,2,3
expect_exit 2 "line of sight" "${small[@]}" -o x.png --view top --up 0,1,0
expect_exit 2 "cannot write it: No such file" "${small[@]}" -o nowhere/x.png
[[ ! -e x.png ]] || fail "a refused picture was written"

echo precious >frames/g-0001.png
expect_exit 2 "is not a PNG" "${small[@]}" -o frames/g.png --every 3
[[ $(cat frames/g-0001.png) == precious && ! -e frames/g-0000.png ]] || fail "a refused sequence wrote a frame"
(ulimit -f 1 && expect_exit 2 "cannot write it: File too large" "${small[@]}" -o last.png)
same last.png out/end.png
[[ -z $(find . -name '*.part') ]] || fail "a failed write left a file"

refuses() {
    echo "$2" >bad.lua
    expect_exit 2 "$1" run bad.lua -o out/bad.trocar
}
refuses "bad.lua:1: capture: the name '../x' must have no slash" 'capture("../x")'
refuses "the name must be a string" 'capture()'
refuses "did you mean 'top'?" 'capture("x", "tpo")'
refuses "did you mean 'colour'?" 'capture("x", { color = "piece" })'
refuses "size must be a list of 2 numbers" 'capture("x", { size = 100 })'
refuses "a whole width and height" 'capture("x", { size = {100.5, 100} })'
refuses "list of names" 'capture("x", { layers = { nodes = true } })'
refuses "must be true or false" 'capture("x", { legend = "off" })'
refuses "zoom must be from" 'capture("x", { zoom = 0/0 })'
refuses "range needs a colour" 'capture("x", { range = {0, 1} })'
