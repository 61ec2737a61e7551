# shellcheck shell=bash
# The Khronos validator passes each kind of glTF file, and three.js plays one.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"
need node --version
need test -d "$here/node_modules/three" -a -d "$here/node_modules/gltf-validator"

record theatre
export_as() { expect_exit 0 "$1" export "${recording:-theatre}.trocar" -o "$@" --threads 1; }
export_as whole.glb
export_as part.gltf --first 5 --last 19 --every 3
export_as still.glb --step 14
export_as tools.glb --only tools

cat >odd.lua <<'END'
local hand = frame{}
strand{ name = "long", points = { {0, 0, 0}, {0, -0.3, 0} }, particles = 300, root = hand }
hand:move{ turn = { axis = {0, 1, 0}, degrees = 60 }, time = 0.05, wait = false }
probe{ name = 'a "b" \\ é\n', sphere = 0.01, at = {0.1, 0, 0}, mass = 0.1 }
forceps{ name = "caf\xE9", at = {0.2, 0, 0}, radius = 0.01 }:close()
moving_mesh{ vertices = { {0.3, 0, 0}, {0.4, 0, 0}, {0.3, 0, 0.1} }, triangles = { {1, 2, 3} } }
scissors{ at = {-0.1, 0, 0} }:close{ time = 0.05 }
END
echo 'world{}' >empty.lua
for recording in odd empty; do
    expect_exit 0 hash run $recording.lua --threads 1
    export_as $recording.glb
    export_as $recording.gltf
done

sqlite3 -json theatre.trocar "SELECT step, name, value FROM measures" >measures.json
sqlite3 -json theatre.trocar "SELECT * FROM poses_si" >poses.json
node "$here/check_gltf.mjs" ./*.glb ./*.gltf
