#!/usr/bin/env bash
# Blueprints as a script uses them.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

mkdir study
cp "$SOURCE/tests/fixtures/wedge.obj" study
cat >study/press.lua <<'LUA'
local baked = param("baked", true)
local body = tissue{ mesh = "wedge.obj", units = param("units", "mm"), resolution = param("resolution", 8),
                     young = param("young", 5e3), blueprint = baked and param("file", "body.blueprint") or nil }
body:pin{ min = {-1, -1, -1}, max = {1, -0.009, 1} }
local tool = probe{ sphere = 0.001, at = {-0.01, 0.021, 0} }
tool:resize{ mesh = "wedge.obj", units = "mm", resolution = param("cells", 12), margin = param("margin", 0),
             blueprint = baked and "tool.blueprint" or nil }
tool:move{ by = {0, -0.004, 0}, time = 0.1 }
expect(tool:wrench().force.y > 0, "the tool touches the tissue")
LUA
run=(run study/press.lua -o run.trocar --force)

echo "== The same hash with none, while baking and once baked; and the recording stands alone"
expect_exit 0 "hash" "${run[@]}" --json --set baked=false
hash=$(jq -r .hash out.txt)
expect_exit 0 "$hash" "${run[@]}"
baked=$(stat -c '%i %y' study/body.blueprint study/tool.blueprint)
expect_exit 0 "$hash" "${run[@]}"
mv study away
expect_exit 0 "$hash" replay run.trocar
mv away study

echo "== What it does not depend on may change, and what it does is refused"
expect_exit 0 "hash" "${run[@]}" --set young=8e3
expect_exit 2 "press.lua:2: tissue: study/body.blueprint: resolution or voxel has changed: the voxels were 0.005 m" \
    "${run[@]}" --set resolution=10
expect_exit 2 "the mesh or its units have changed: it was 0.04 x 0.02 x 0.04 m" "${run[@]}" --set units=cm
expect_exit 2 "tool.blueprint: resolution has changed: it was 12, and is 16" "${run[@]}" --set cells=16
expect_exit 2 "margin has changed: it was 0 m, and is 0.001 m" "${run[@]}" --set margin=0.001
expect_exit 2 "it holds a probe's distance field, not a mesh's voxels" "${run[@]}" --set file=tool.blueprint
sed -i 's/$/\r/' study/wedge.obj
expect_exit 0 "$hash" "${run[@]}"
sed -i 's/^v 0 20 0/v 0 19 0/' study/wedge.obj
expect_exit 2 "the mesh has changed: its vertices" "${run[@]}"
[[ $(stat -c '%i %y' study/body.blueprint study/tool.blueprint) == "$baked" ]] || fail "a blueprint was written again"

echo "== Where it may be baked"
rm study/*.blueprint
expect_exit 2 "must end in .blueprint" "${run[@]}" --set file=wedge.obj
expect_exit 2 "nowhere/body.blueprint: cannot write it" "${run[@]}" --set file=nowhere/body.blueprint
expect_exit 0 "hash" "${run[@]}" --set "file=$PWD/given.blueprint"
for path in ../outside.blueprint ./../outside.blueprint "$PWD/outside.blueprint"; do
    echo "tissue{ box = {0.1, 0.1, 0.1}, resolution = 2, blueprint = '$path' }" >study/escape.lua
    expect_exit 2 "a script may bake only within its own folder" run study/escape.lua
done
echo 'tissue{ mesh = "wedge.obj", units = "mm", resolution = 8, blueprint = "../given.blueprint" }' >study/shared.lua
expect_exit 0 "hash" run study/shared.lua
echo 'probe{ sphere = 0.01, blueprint = "ball.blueprint" }' >study/ball.lua
expect_exit 2 "blueprint is only for a mesh" run study/ball.lua
[[ $(find . -name '*.blueprint*' | sort | xargs) == "./given.blueprint ./study/tool.blueprint" ]] || fail "stray files"
