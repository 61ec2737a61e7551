#!/usr/bin/env bash
# Plants a change to a kernel in a history of this very source, and finds it with real builds. .ci/bisect runs this.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
(cd "$SOURCE" && git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -) |
    tar -x -C repo
record plain.trocar

commit start
echo "#error broken" >repo/cli/broken.c
commit broken
rm repo/cli/broken.c
echo "A note." >>repo/README.md
commit before
# The least that gravity can change by, in one substep.
sed -i 's/body\.kick = body\.first_kick;/& body.kick.gravity[1] += launch.substep == 3;/' \
    repo/kernels/passes/integrate.h
! git -C repo diff --quiet || fail "the line to change is no longer in integrate.h"
commit planted

untouched=$(fingerprint)
expect_culprit planted plain.trocar --good start --bad planted
expect_json '.files == ["kernels/passes/integrate.h"] and .step == 1 and .substep == 3 and .pass == "integrate"'
# The base's nodes are held, and the first free one is in the second row of four.
expect_json '.node == 4 and .first_node.good != .first_node.bad'
expect_exit 1 "nothing to find" bisect plain.trocar --repo repo --good start --bad planted --tolerance 0.001
[[ $(fingerprint) == "$untouched" ]] || fail "the clone has changed"
