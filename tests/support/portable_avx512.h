// SIMDe's versions of the AVX-512 intrinsics, so that this lane layer is tested on processors that lack it.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// NOLINTBEGIN(bugprone-reserved-identifier): it stands in for the compiler's own names.
#define TC_LANES_AVX512
#define TC_INTRINSICS_SUPPLIED
#define __mmask16 simde__mmask16

// SIMDe 0.7 lacks this one.
#ifndef _mm512_srav_epi32
static inline simde__m512i portable_srav_epi32(simde__m512i values, simde__m512i shifts) {
    int32_t value[16], shift[16];
    simde_mm512_storeu_si512(value, values);
    simde_mm512_storeu_si512(shift, shifts);
    for (int i = 0; i < 16; i++) value[i] >>= shift[i];
    return simde_mm512_loadu_si512(value);
}
#define _mm512_srav_epi32 portable_srav_epi32
#endif

// And this.
#ifndef _mm512_lzcnt_epi32
static inline simde__m512i portable_lzcnt_epi32(simde__m512i values) {
    uint32_t value[16];
    simde_mm512_storeu_si512(value, values);
    for (int i = 0; i < 16; i++) value[i] = value[i] ? (uint32_t)__builtin_clz(value[i]) : 32;
    return simde_mm512_loadu_si512(value);
}
#define _mm512_lzcnt_epi32 portable_lzcnt_epi32
#endif
// NOLINTEND(bugprone-reserved-identifier)
