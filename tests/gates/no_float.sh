#!/usr/bin/env bash
# no_float.sh BUILD: nothing in kernels/ or engine/ uses floating point. Each gate must also catch a planted float.
build=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

echo 'int planted(int value); int planted(int value) { return (int)((float)value * 1.1f); }' >planted.c

# The scalar code: the compiler refuses it, with the very options that the build uses.
jq -r --arg root "$SOURCE" '.[] | select(.file | test("\\.c$") and (startswith($root + "/kernels/") or
    startswith($root + "/engine/"))) | .command |
    select(test("TC_LANES_|portable|trocar_prover|kernels/(error|numbers).c") | not)' \
    "$build/compile_commands.json" >commands.txt
[[ -s commands.txt ]] || fail "no compile commands"
if grep -v -- -mgeneral-regs-only commands.txt; then fail "those are built with floating point allowed"; fi
compiler=$(head -n 1 commands.txt | cut -d ' ' -f 1)
objdump=$("$compiler" -print-prog-name=objdump)
"$compiler" -c planted.c -o planted.o
# Where a compiler does not refuse, it calls helpers for software floating point, which this finds too.
has_float() {
    local x86='v?(add|sub|mul|div|sqrt|min|max)[sp][sd]|v?cvt\w+|vfn?m\w+|f(ld|add|sub|mul|div)\w*'
    local arm64='[su]cvtf|f(cvt|n?m(add|sub|ul|l)|min|max|sqrt|r|cm)\w*'
    "$objdump" -dr --no-show-raw-insn "$1" | grep -E ":\s+($x86|$arm64)\s|\s__(mul|div|add|sub|float|fix)\w*[sdtx]f"
}
if "$compiler" -mgeneral-regs-only -c planted.c -o soft.o 2>/dev/null; then
    has_float soft.o >/dev/null || fail "a planted float was built"
fi

# The vector code needs those registers, so its instructions are searched.
has_float planted.o >/dev/null || fail "a planted float instruction was not seen"
find "$build/kernels" "$build/engine" -name '*.c.o' ! -name numbers.c.o >objects.txt
grep -q passes_scalar objects.txt || fail "no objects"
while read -r object; do
    if has_float "$object"; then fail "$object has floating point"; fi
done <objects.txt

nvcc=$(jq -r '.[] | select(.file | endswith("cuda.cu")).command | split(" ")[0]' "$build/compile_commands.json")
if [[ -z $nvcc ]]; then
    echo "This build has no CUDA, so there is no PTX to search."
    exit 0
fi
ptx_has_float() {
    "$nvcc" -arch=sm_90 -I"$SOURCE" -I"$SOURCE/kernels/include" -ptx "$1" -o out.ptx || fail "$1 does not compile"
    grep -E '\.(b?f16|tf32|f32|f64)' out.ptx
}
echo '__global__ void planted(int *value) { *value = (int)(*value * 1.1f); }' >planted.cu
ptx_has_float planted.cu >/dev/null || fail "a planted float in PTX was not seen"
if ptx_has_float "$SOURCE/kernels/device/cuda.cu"; then fail "the PTX has floating point"; fi
