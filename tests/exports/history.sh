# shellcheck shell=bash
# Exports of recordings with checkpoints, restores, branches and blueprints.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"

# copy_through_json NAME: makes NAME-copy.trocar, which has no checkpoints.
copy_through_json() {
    expect_exit 0 "$1.json" export "$1.trocar" -o "$1.json"
    expect_exit 0 "$(hash_of "$1.trocar")" import "$1.json" -o "$1-copy.trocar"
    expect_exit 0 identical replay "$1-copy.trocar" --threads 1
    seals_of() { sqlite3 -readonly "$1" "SELECT link, hex(tables) FROM seals"; }
    [[ $(seals_of "$1.trocar") == "$(seals_of "$1-copy.trocar")" ]] || fail "the copy of $1 has other seals"
}

# same_by_seeking NAME FIRST CHECKPOINT: it starts at that checkpoint, and writes what a replay from the start does.
same_by_seeking() {
    rm -rf sought replayed && mkdir sought replayed
    for file in a.pvd a.glb; do
        expect_exit 0 from export "$1.trocar" -o sought/$file --first "$2" --threads 1 --json
        expect_json ".from == $3 and .identical and .warnings == []"
        expect_exit 0 from export "$1-copy.trocar" -o replayed/$file --first "$2" --threads 1 --json
        expect_json '.from == 0 and .identical'
    done
    diff -rq sought replayed || fail "a seek to step $2 of $1 changed what was exported"
}

record theatre --checkpoints 3
copy_through_json theatre
same_by_seeking theatre 7 6
same_by_seeking theatre 18 18
same_by_seeking theatre 20 20

record detour --checkpoints 3
copy_through_json detour
same_by_seeking detour 4 3
same_by_seeking detour 6 6
same_by_seeking detour 13 12

echo 'find("knife"):move{ by = {0.004, 0, 0.004}, time = 0.05 }' >branch.lua
expect_exit 0 hash run branch.lua --from detour.trocar --step 4 --threads 1
copy_through_json branch
same_by_seeking branch 5 3
expect_exit 0 "$(hash_of branch.trocar)" run branch.lua --from detour-copy.trocar --step 4 -o twig.trocar --threads 1

# The second run reads the blueprint that the first bakes.
for name in baking baked; do
    expect_exit 0 hash run "$here/detour.lua" --set "blueprint=$PWD/liver.blueprint" -o $name.trocar --threads 1
    copy_through_json $name
done

cp detour-copy.trocar edited.trocar
sqlite3 edited.trocar "UPDATE measures SET value = 1 WHERE step = 9"
expect_exit 2 "a measure of step 9 was edited" replay edited.trocar --threads 1

# What replay advises for a damaged checkpoint.
cp detour.trocar damaged.trocar
sqlite3 damaged.trocar "UPDATE checkpoints SET seal = '' WHERE step = 12"
expect_exit 2 "'trocar export' to .json and 'trocar import'" replay damaged.trocar --threads 1
copy_through_json damaged
expect_exit 0 from export damaged.trocar -o damaged.vtu --step 13 --threads 1 --json
expect_json '.from == 9 and (.warnings[0] | contains("checkpoint of step 12 is damaged"))'
