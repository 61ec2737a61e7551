# shellcheck shell=bash
# Plants faults in a copy of the source, one at a time, and wants its build to refuse each.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

tar -C "$SOURCE" --exclude=./.git --exclude='./build*' --exclude=node_modules --exclude=./tests -cf - . | tar -xf -
cmake -S . -B build -DTROCAR_TESTS=OFF -DTROCAR_CUDA=OFF -DCMAKE_C_FLAGS_RELEASE=-O0 >/dev/null 2>&1
target=kernel_proofs

# plant FILE TEXT REPLACEMENT
plant() {
    local text
    text=$(<"$1")
    [[ $text == *"$2"* ]] || fail "$1 no longer has '$2'"
    printf '%s\n' "${text/"$2"/"$3"}" >"$1"
    planted+=("$1")
}

# refused WORDS...: the build fails and says all of those. The source is then put back.
refused() {
    if cmake --build build --target "$target" >log.txt 2>&1; then fail "the build passed, and should have said '$1'"; fi
    for words; do grep -qF -- "$words" log.txt || fail "the build did not say '$words': $(tail -20 log.txt)"; done
    for file in "${planted[@]}"; do cp "$SOURCE/$file" "$file"; done
    planted=()
}
planted=()
