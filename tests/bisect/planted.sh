#!/usr/bin/env bash
# Plants a change to a kernel in a history of this very source, and finds it with real builds. .ci/bisect runs this.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
# shellcheck source=tests/support/tutorial.sh
source "$SOURCE/tests/support/tutorial.sh"
(cd "$SOURCE" && git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -) |
    tar -x -C repo
record plain.trocar

commit start
echo "#error broken" >repo/cli/broken.c
commit broken
rm repo/cli/broken.c
commit before

# The tutorial plants the change, in a clone of ~/trocar. The searches below find its builds in the cache.
ln -s repo trocar
HOME=$PWD follow "$SOURCE/docs/tutorials/bisect.md"
cp {history,repo}/kernels/passes/integrate.h
commit planted

untouched=$(fingerprint)
expect_culprit planted plain.trocar --good start --bad planted
expect_json '.files == ["kernels/passes/integrate.h"] and .step == 1 and .substep == 3 and .pass == "integrate"'
# The base's nodes are held, and the first free one is in the second row of four.
expect_json '.node == 4 and .first_node.good != .first_node.bad'
expect_exit 1 "nothing to find" bisect plain.trocar --repo repo --good start --bad planted --tolerance 0.001
[[ $(fingerprint) == "$untouched" ]] || fail "the clone has changed"
