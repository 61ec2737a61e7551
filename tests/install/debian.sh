#!/usr/bin/env bash
# debian.sh BUILD: its Debian package names what it needs, and works when it is unpacked.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

(umask 077 && cpack --config "$1/CPackConfig.cmake" -B packed >cpack.txt) || fail "$(cat cpack.txt)"
package=$(echo "$PWD"/packed/trocar_*.deb)
dpkg-deb --extract "$package" root
dpkg-deb --field "$package" Depends | tr , '\n' | awk '{ print $1 }' >depends.txt
for file in root/usr/bin/trocar "$(find root -name libtrocar.so)"; do
    for needed in $(readelf -d "$file" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'); do
        dpkg-query --search "*/$needed" | cut -d : -f 1 | grep -qxFf depends.txt || fail "it does not depend on $needed"
    done
done
apt-get install --simulate --no-install-recommends "$package" | grep '^Inst trocar '
if dpkg-deb --contents "$package" | grep -vE '^\S{7}r.. root/root .* \./usr/'; then fail "those are misplaced"; fi

PATH=$PWD/root/usr/bin:$PATH MANPATH=$PWD/root/usr/share/man man --warnings trocar 2>err.txt | grep -c -- --backend
[[ ! -s err.txt ]] || fail "the man page has mistakes: $(cat err.txt)"
bash "$SOURCE/tests/install/tree.sh" "$PWD/root/usr" "$SOURCE" "$1"
