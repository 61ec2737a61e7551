# shellcheck shell=bash
# VTK, meshio and pandas read the exports, and the manual's examples run as they stand.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"
# Debian's packages are for Debian's Python, which may not be the first on the path.
python=/usr/bin/python3
need $python -c 'import meshio, pandas, vtkmodules.vtkIOXML'

record bar
record theatre
for name in bar.vtu bar.vtk bar.csv theatre.csv; do
    expect_exit 0 $name export "${name%.*}.trocar" -o $name --threads 1
done
expect_exit 0 frames export theatre.trocar -o 'a & "é".pvd' --threads 1
cat >late.lua <<'END'
strand{ points = { {0, 0, 0}, {0.01, 0, 0} } }
step()
probe{ sphere = 0.01, at = {0.1, 0, 0} }
step()
END
expect_exit 0 hash run late.lua --threads 1
expect_exit 0 late-tools.pvd export late.trocar -o late.pvd --threads 1
$python "$here/check_grids.py"

# The shipped scenario takes too long for a test, so a small one takes its name.
cat >palpation.lua <<'END'
tissue{ box = {0.02, 0.02, 0.02}, voxel = 0.005 }:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
local ball, peak = probe{ name = "ball", sphere = 0.01, at = {0, 0.021, 0} }, 0
for i = 1, 12 do
  ball:move{ by = {0, i <= 8 and -0.0005 or 0.0005, 0} }
  peak = math.max(peak, ball:wrench().force.y)
end
expect(measure("peak", peak) > 0.01, "the ball missed")
END
expect_exit 0 peak run palpation.lua --threads 1 --json
peak=$(jq .measures.peak out.txt)
examples() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SOURCE/docs/exports.md"; }
expect_peak() { grep -E '^[0-9.]+(,[-0-9.e]+)+$' | jq -Re "split(\",\")[-1] | tonumber / $peak - 1 | fabs < 1e-12"; }
trocar() { "$TROCAR" "$@"; }
eval "$(examples sh)" >shown.txt
expect_peak <shown.txt || fail "the sqlite3 example did not find the peak of $peak N"
examples python | $python - | expect_peak || fail "the pandas example did not find the peak of $peak N"
expect_exit 0 identical replay copy.trocar --threads 1
