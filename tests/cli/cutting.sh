#!/usr/bin/env bash
# Cuts reach the recording; bad blades, materials and meshes are named; and a cut past a limit loses nothing.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

expect_sql() { [[ $(sqlite3 "$1" "$2") == "$3" ]] || fail "$2 gave $(sqlite3 "$1" "$2"), not $3"; }

# The stored recording pins the hashes of cuts and materials. Its last stroke was ended by the end of the run.
cp "$SOURCE/tests/fixtures/format-2.trocar" old.trocar
for backend in scalar double; do expect_exit 0 "identical" replay old.trocar --backend $backend; done
expect_exit 0 "hash" run "$SOURCE/tests/fixtures/format-2.lua" -o new.trocar
expect_sql new.trocar "SELECT group_concat(name) FROM strokes_si" "knife,shears,knife"
expect_sql new.trocar "SELECT round(area / (0.024 * 0.0165), 1) FROM strokes_si WHERE stroke = 1" "1.0"
expect_sql new.trocar "SELECT group_concat(name) FROM stroke_regions_si WHERE stroke = 1" "pad,skin,lump"
expect_sql new.trocar \
    "SELECT group_concat(text ->> 'piece'), max(text ->> 'parent') FROM events WHERE kind = 'severed'" "2,3|1"
expect_sql new.trocar "SELECT group_concat(text ->> 'count') FROM events WHERE kind = 'pieces'" "2,3,1"
expect_exit 0 "strokes 3" info new.trocar
sqlite3 new.trocar "UPDATE strokes SET depth = 1 WHERE stroke = 2"
expect_exit 2 "hash chain breaks" replay new.trocar

# refused WORDS LINE: the line is the scenario's second, and leaves the world as it was.
refused() {
    printf 'local body, tool = tissue{ box = {0.1, 0.1, 0.1}, resolution = 2 }, forceps{}\n%s\n' "$2" >bad.lua
    expect_exit 2 "$1" run bad.lua -o bad.trocar
    grep -q '^bad.lua:2: ' err.txt || fail "no place in: $(cat err.txt)"
}
box='box = {0.1, 0.02, 0.1}, resolution = 5'
refused "the blade has zero length" "scalpel{ edge = {{0, 0.01, 0}, {0, 0.01, 0}} }"
refused "the blades have zero length" "scissors{ length = 0 }"
refused "needs the two ends of its edge" "scalpel{}"
refused "each end of edge is NaN" "scalpel{ edge = {{0, 0, 0}, {0, 0 / 0, 0}} }"
refused "only scalpels and scissors can" "tool:cutting(true)"
refused "cutting takes true or false" "scissors{}:cutting()"
refused "thicker than the body: 21.00 mm in all, and it is 20.00 mm thick" \
    "tissue{ $box, skin = { young = 1e4 }, layers = { { thickness = 0.019 } } }"
refused "thicker than the body" "tissue{ $box, layers = { facing = {1, 0, 0}, { thickness = 0.11 } } }"
refused "only the last layer may go without a thickness" \
    "tissue{ $box, layers = { { name = 'a' }, { thickness = 0.001 } } }"
refused "layers must be a list of tables" "tissue{ $box, layers = { name = 'fat', thickness = 0.001 } }"
refused "layers[1]: unknown key 'color': did you mean 'colour'?" "tissue{ $box, layers = { { color = '#ffffff' } } }"
refused "colour must be" "tissue{ $box, colour = {255, 0, 0} }"
refused "must all face the same way" "tissue{ $box, facing = {0, 1, 0}, skin = { facing = {1, 0, 0} } }"
refused "at most 10000 times as stiff" "tissue{ $box, young = 10, skin = {} }"
refused "did you mean 'liver'?" "tissue{ $box, preset = 'lever' }"
refused "plastic: cap must be from 0 to 1" "body:set{ plastic = { cap = 2 } }"
refused "prestrain must be from -0.3 to 0.5" "body:set{ prestrain = 12 }"
refused "skin can only be given when the tissue is made" "body:set{ skin = {} }"
refused "resolution must be from 1" "body:rebuild{ resolution = 9999 }"
refused "did you mean 'severed'?" "on('severd', print)"
refused "triangle 1 names a vertex" "tissue{ mesh = { vertices = { {0, 0, 0} }, triangles = { {0, 1, 2} } } }"

echo "tissue{ box = {0.02, 0.02, 0.02}, resolution = 4, layers = { { thickness = 0.012 }, { name = 'core' } },
              inclusions = { { name = 'lost', sphere = 0.01, at = {1, 0, 0} } } }" >empty.lua
expect_exit 0 "'core' has no tissue" run empty.lua
grep -q "'lost' has no tissue" err.txt || fail "an inclusion outside the body gave no warning"

# past_limit WORDS: limit.lua ends at a limit, and its recording replays up to there.
past_limit() {
    expect_exit 2 "$1" run limit.lua -o limit.trocar --force
    expect_exit 0 "identical" replay limit.trocar --json
    expect_json '.identical and .finished and .steps > 1'
}
echo "world{ gravity = {0, 0, 0}, max_copies = 30 }
      tissue{ box = {0.04, 0.04, 0.04}, resolution = 8 }
      scalpel{ edge = {{0, -1, 0}, {0, 1, 0}}, at = {0.001, 0, -0.03} }:move{ by = {0, 0, 0.06}, time = 0.2 }" \
    >limit.lua
past_limit "would pass the limit of 30 voxel copies"
echo "world{ gravity = {0, 0, 0} }
      tissue{ box = {0.33, 0.005, 0.33}, voxel = 0.005, young = 10 }
      for i = 0, 63 do
        local at = i // 2 * 0.01 - 0.154
        local from = i % 2 == 0 and vec{at, 0, -0.2} or vec{-0.2, 0, at}
        scalpel{ edge = {{0, -1, 0}, {0, 1, 0}}, at = from }:move{ by = i % 2 == 0 and {0, 0, 0.4} or {0.4, 0, 0} }
      end" >limit.lua
past_limit "would pass the limit of 1024 pieces"

# normals WORDS NORMAL...: a tetrahedron's four faces have those normals.
normals() {
    printf 'v 0 0 0\nv 40 0 0\nv 0 40 0\nv 0 0 40\n' >mesh.obj
    printf 'vn %s\n' "${@:2}" >>mesh.obj
    printf 'f 1//1 3//1 2//1\nf 1//2 2//2 4//2\nf 1//3 4//3 3//3\nf 2//4 3//4 4//4\n' >>mesh.obj
    echo "tissue{ mesh = 'mesh.obj', units = 'mm', resolution = 4 }" >mesh.lua
    expect_exit 0 "$1" run mesh.lua --force --json
}
normals '"warnings":[]' "0 0 -1" "0 -1 0" "-1 0 0" "1 1 1"
normals "has wrong normals" "0 0 -1" "0 1 0" "-1 0 0" "1 1 1"
normals "has missing normals" "0 0 0" "0 0 0" "0 0 0" "0 0 0"
