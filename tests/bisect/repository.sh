# shellcheck shell=bash
# Makes histories to search, in the folder `repo`. Each commit is tagged with its name.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
export WORLDS=$PWD/worlds XDG_CACHE_HOME=$PWD/cache GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=Tester GIT_{AUTHOR,COMMITTER}_EMAIL=tester@example.com
mkdir worlds
git init -q -b main repo

id_of() { git -C repo rev-parse "$1"; }

# commit NAME: of whatever is in the folder.
commit() {
    git -C repo add -A
    git -C repo commit -q --allow-empty -m "$1"
    git -C repo tag "$1"
}

# revision NAME [SETTINGS [QUIRK]]: a commit that builds stand_in.sh. One whose name starts with "broken" does not.
revision() {
    cat >repo/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(StandIn NONE)
add_custom_target(trocar COMMAND bash ${PROJECT_SOURCE_DIR}/build.sh ${PROJECT_SOURCE_DIR} $ENV{SOURCE} VERBATIM)
CMAKE
    cat >repo/build.sh <<'SHELL'
if grep -q name=broken "$1/revision.sh"; then echo "revision.sh:1: error: it is broken" && exit 1; fi
[[ ! -e $1/stray ]] && sed "/^# REVISION/r $1/revision.sh" "$2/tests/bisect/stand_in.sh" >trocar && chmod +x trocar
SHELL
    printf 'name=%q settings=%q quirk=%q\n' "$1" "${2:-}" "${3:-}" >repo/revision.sh
    commit "$1"
}

# record FILE [OPTIONS...]
record() { "$TROCAR" run "$SOURCE/tests/bisect/block.lua" --threads 1 -o "$@" >/dev/null; }

# expect_culprit NAME ARGUMENTS...: a search of `repo` names that commit. Its JSON is left for expect_json.
expect_culprit() {
    local name=$1
    shift
    expect_exit 0 '"found":true' bisect "$@" --repo repo --json
    expect_json ".commit == \"$(id_of "$name")\" and .subject == \"$name\""
}

# Every name, time and byte of the clone.
fingerprint() { find repo -printf '%p %T@\n' -type f -exec cksum {} \; | sort | cksum; }
