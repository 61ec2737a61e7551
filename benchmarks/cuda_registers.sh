#!/usr/bin/env bash
# Prints each CUDA kernel's registers, stack and spills, for sm_90 or the architecture given. It needs nvcc but no GPU.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin

if ! log=$(nvcc -O3 -cubin -arch="${1:-sm_90}" --resource-usage -I. -Ikernels/include -o /dev/null \
    kernels/device/cuda.cu 2>&1); then
    echo "$log" >&2
    exit 2
fi
echo "| Kernel | Registers | Stack, bytes | Spill stores, bytes | Spill loads, bytes |"
echo "|---|---|---|---|---|"
# A kernel's own properties come first, and then those of the functions that it calls, whose spills are added.
awk '
    function flush() { if (name) printf "| `%s` | %d | %d | %d | %d |\n", name, registers, stack, stores, loads }
    /Compiling entry function/ {
        flush()
        match($0, /kernel_[a-z_]+/)
        name = substr($0, RSTART + 7, RLENGTH - 7)
        stack = stores = loads = 0
    }
    /bytes stack frame/ { if ($1 > stack) stack = $1; stores += $5; loads += $9 }
    /Used [0-9]+ registers/ { registers = $5 }
    END { flush() }
' <<<"$log" | LC_ALL=C sort -t '|' -k3,3nr -k2,2
