#!/usr/bin/env bash
# tree.sh PREFIX [PATH]...: what is installed there does its job from another folder, and holds none of the PATHs.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
prefix=$1
export TROCAR=$prefix/bin/trocar
data=$prefix/share/trocar
fingerprint() { (cd "$prefix" && find . -printf '%p %s %T@\n' | sort | cksum); }
untouched=$(fingerprint)

for path in "${@:2}"; do
    if grep -rlF "$path/" "$prefix"; then fail "those hold $path"; fi
done
for file in man/man1/trocar.1 bash-completion/completions/trocar zsh/vendor-completions/_trocar \
    fish/vendor_completions.d/trocar.fish doc/trocar/{README,docs/install}.md \
    trocar/{lua/tissue.lua,presets/suture.json}; do
    [[ -s $prefix/share/$file ]] || fail "share/$file is missing"
done
diff -r --exclude CMakeLists.txt --exclude '*.trocar*' --exclude '*.png' "$SOURCE/experiments" "$data/experiments"

echo "== Experiments run by name, through a link too"
ln -s "$TROCAR" linked
[[ $(./linked experiments --folder) == "$(realpath "$data/experiments")" ]] || fail "it uses another's experiments"
expect_exit 0 "incision.trocar" run tasks/incision --set resolution=12 --threads 1
"$TROCAR" score incision.trocar --json >out.txt || [[ $? == 1 ]]
expect_json '.grade.criteria | length > 0'
expect_exit 0 "" sweep sweeps/convergence --set resolution=2,4 -o study
expect_exit 0 "block.png" render incision.trocar --step 0 --size 64x64 --colour strain -o block.png
expect_exit 0 "$data/experiments/baseline.json" bench --mesh "$SOURCE/tests/fixtures/wedge.obj" --resolution 8
expect_exit 2 "never rewritten" bench --update-baseline
# The example of a class must find this program by itself. A file where its first recording goes stops it at once.
mkdir class && touch class/reference.trocar
env -u TROCAR "$data/experiments/tasks/class.sh" class 1 2>err.txt && fail "it replaced a file"
grep -qF -- --force err.txt || fail "class.sh did not run the program: $(cat err.txt)"

echo "== The library"
library=$(find "$prefix" -name libtrocar.so)
readelf -d "$library" | grep -E 'SONAME.*libtrocar\.so\.[0-9]+\.[0-9]+\]'
grep -hvE '^ *//|typedef' "$prefix"/include/*.h | grep -oE '\btc_\w+\(' | tr -d '(' | sort -u >declared.txt
nm -D --defined-only --format=just-symbols "$library" | sort | diff declared.txt - || fail "it must export just the API"

cp "$data/experiments/press.c" .
PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs trocar | xargs cc press.c -o by-pkg-config
LD_LIBRARY_PATH=${library%/*} ./by-pkg-config first.trocar
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.16)
project(Press C CXX)
find_package(Trocar 0.1 REQUIRED)
add_executable(press press.c)
target_link_libraries(press PRIVATE Trocar::trocar)
add_executable(version version.cpp)
target_link_libraries(version PRIVATE Trocar::trocar)
CMAKE
printf '#include <trocar.h>\nint main() { return tc_version()[0] == 0; }\n' >version.cpp
cmake -S . -B by-cmake -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build by-cmake >/dev/null
by-cmake/version
by-cmake/press second.trocar
expect_exit 0 "$(sqlite3 first.trocar 'SELECT hash FROM ending')" replay second.trocar --threads 1

# Without npm's packages there is no studio, and no client to test it with.
if [[ -d $SOURCE/node_modules/ws || ${TROCAR_PAGES_REQUIRED:-} ]]; then
    echo "== The studio and the reports"
    node "$SOURCE/tests/install/studio.mjs"
    expect_exit 0 "debrief.html" report incision.trocar -o debrief.html --threads 1
fi
[[ $(fingerprint) == "$untouched" ]] || fail "something was written in the installation"
