#!/usr/bin/env bash
# Bad input gets status 2 and a message with the file, the line and the cause, and nothing is lost.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

echo "precious" >old.trocar
cp "$SOURCE/tests/fixtures/wedge.obj" .
printf 'v 0 0 0\nv 50 0 0\nv 0 50 0\nv 50 50 9\nf 1 2 3\nf 2 4 3\n' >patch.obj
printf 'version https://git-lfs.github.com/spec/v1\n' >pointer.stl

# refused WORDS LINE [OPTIONS...]: the line is the scenario's second, and fails before any step.
refused() {
    printf 'local body, tool = tissue{ box = {0.1, 0.1, 0.1}, resolution = 2 }, forceps{}\n%s\n' "$2" >bad.lua
    expect_exit 2 "$1" run bad.lua -o old.trocar --force "${@:3}"
    grep -q '^bad.lua:2: ' err.txt || fail "no place in: $(cat err.txt)"
    [[ $(cat old.trocar) == precious ]] || fail "the old file was replaced by: $2"
}
box='box = {0.1, 0.1, 0.1}'
refused "unknown key 'yuong': did you mean 'young'?" "tissue{ $box, yuong = 1 }"
refused "did you mean 'radius'?" "probe{ capsule = { raduis = 1, length = 3 } }"
refused "did you mean 'pieces'?" "body:peices()"
refused "did you mean 'tissue'?" "tisue{}"
refused "with a colon" "tool.close()"
refused "young is NaN" "tissue{ $box, young = 0 / 0 }"
refused "at is NaN" "probe{ sphere = 1, at = {0, 0 / 0, 0} }"
refused "is NaN" "measure('x', 0 / 0)"
refused "must be a number, not string" "tissue{ $box, young = '5e3' }"
refused "three numbers" "tool:move{ by = {1, nil, 1} }"
refused "not both" "tool:move{ by = {1, 0, 1}, to = {0, 0, 0} }"
refused "no rotation" "tool:move{ turn = { axis = {0, 0, 0}, degrees = 5 } }"
refused "incompressible" "tissue{ $box, poisson = 0.5 }"
refused "outside the world" "tissue{ $box, at = {0, 50, 0} }"
refused "outside the world" "tool:move{ by = {0, 3, 0}, time = 1 }"
refused "limit of 512" "tissue{ $box, resolution = 5000 }"
refused "past the limit" "tissue{ $box, resolution = 400 }"
refused "raise mass_scale" "tissue{ $box, young = 1e9 }"
refused "velocity must be from" "tissue{ $box, velocity = {1000, 0, 0} }"
refused "at most 256 tools" "for _ = 1, 300 do forceps{} end"
refused 'perhaps units = "mm"' "tissue{ mesh = 'wedge.obj' }"
refused 'is 40 m long' "tissue{ mesh = 'wedge.obj', units = 'm' }"
refused "patch.obj: the mesh is an open patch" "tissue{ mesh = 'patch.obj', units = 'mm' }"
refused "Git LFS" "tissue{ mesh = 'pointer.stl', units = 'mm' }"
refused "gone.ply: No such file" "tissue{ mesh = 'gone.ply', units = 'mm' }"
refused "unexpected symbol" "tissue{ = }"
refused "sandboxed" "os.exit(0)"
refused "table" "error({})"
refused "stack overflow" "local function deeper() return 1 + deeper() end deeper()"
refused "--max-time" "wait(1e6)"
refused "must be a finite number" "param('depth', 1)" --set depth=0,5
refused "256 MiB" "local hoard = {} while true do pcall(function() hoard[#hoard + 1] = ('x'):rep(1e3):rep(1e3) end) end"
refused "256 MiB" "pcall(string.rep, 'x', 1e9)"

echo "param('young', 1) step()" >good.lua
expect_exit 2 "did you mean 'young'?" run good.lua --set yong=2
expect_exit 2 "already exists" run good.lua -o old.trocar
expect_exit 2 "not a recording" run good.lua -o good.lua --force
expect_exit 2 "not a recording" run good.lua -o wedge.obj --force
expect_exit 2 "No such file" run good.lua -o nowhere/new.trocar --json
expect_json '.error | test("nowhere")'
expect_exit 2 "no backend 'avx3'" run good.lua --backend avx3
expect_exit 2 "old.trocar: it is not a Trocar recording" replay old.trocar
expect_exit 2 "not a Trocar recording" info good.lua
expect_exit 0 "old.trocar" run good.lua -o old.trocar --force
expect_exit 2 "not a text file" run old.trocar
head -c 20000 old.trocar >short.trocar
expect_exit 2 "cut off" replay short.trocar

# What was stepped before an error is kept.
echo "while true do step() end" >endless.lua
expect_exit 2 "limit of 2 s" run endless.lua --max-time 2
expect_exit 0 "identical over 120 steps" replay endless.trocar
cat >torn.lua <<'LUA'
local strip = tissue{ box = {0.02, 0.01, 0.01}, resolution = 4 }
strip:pin{ min = {-1, -1, -1}, max = {-0.0099, 1, 1} }
strip:pin{ min = {0.0099, -1, -1}, max = {1, 1, 1} }:move{ by = {1.5, 0, 0}, time = 1 }
LUA
expect_exit 2 "32 times its length" run torn.lua
expect_exit 0 "aborted" info torn.trocar
expect_exit 0 "identical" replay torn.trocar

# So is what --force replaced, until a run in its place completes.
cp old.trocar copy.trocar
echo "step() probe{ sphre = 1 }" >late.lua
for _ in 1 2; do expect_exit 2 "kept as old.trocar-replaced" run late.lua -o old.trocar --force; done
cmp old.trocar-replaced copy.trocar
expect_exit 0 "ended early by an error" replay old.trocar
expect_exit 0 "old.trocar" run good.lua -o old.trocar --force
[[ ! -e old.trocar-replaced ]] || fail "the replaced recording was left behind"

# Tools that are buried in tissue, or crush it to nothing, end calmly and say so.
echo "tissue{ box = {0.03, 0.03, 0.03}, voxel = 0.003 } probe{ sphere = 0.001 } step()" >buried.lua
expect_exit 0 "'probe1' starts buried in 'tissue1'" run buried.lua
cat >crushed.lua <<'LUA'
local block = tissue{ box = {0.016, 0.012, 0.016}, at = {0, 0.006, 0}, voxel = 0.004 }
floor{}
local grip = forceps{ at = {0, 0.012, 0}, radius = 0.005 }
grip:close()
grip:move{ by = {0, -0.02, 0}, time = 0.15, wait = false }
local fastest = 0
for _ = 1, 20 do
  step()
  fastest = math.max(fastest, block:stats().max_speed)
end
expect(measure("fastest", fastest) < 8, "it flew about")
LUA
expect_exit 0 "is damped while it thrashes" run crushed.lua
