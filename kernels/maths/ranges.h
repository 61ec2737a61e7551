// What the build's interval proof starts from: the ranges of fields, and the premises that intervals cannot show.
// See docs/proofs.md. None of it makes any code, except that a build with TC_AUDIT checks it all as it runs.
#pragma once

#include <stddef.h>

#ifdef TC_PROVING
#define TC_STATE_THAT(...) __attribute__((annotate("range", __VA_ARGS__)))
#define TC_WRAPPING __attribute__((annotate("wraps")))
#else
#define TC_STATE_THAT(...)
#define TC_WRAPPING // Before a field of which only the lowest bits mean anything.
#endif

// Each goes before a field, and covers every integer in it.
#define TC_RANGE(least, most) TC_STATE_THAT(least, most, 0)
#define TC_UP_TO(most) TC_RANGE(0, most)
#define TC_WITHIN(limit) TC_RANGE(-(limit), limit)
#define TC_BOOLEAN TC_RANGE(0, 1)
// A field that at most so many terms are added to before it is next set.
#define TC_SUM(terms, least, most) TC_STATE_THAT(least, most, terms)
// A small field that ranges elsewhere depend on. A pass that reads it is proved for each of its values in turn.
#define TC_EACH_UP_TO(most) TC_STATE_THAT(0, most, -1)
#define TC_POWER(bits) ((__int128)1 << (bits))

// TC_GIVEN is a value that is found without overflow and lies in that range, for a reason that a comment gives.
// TC_WRAPPED is one that may overflow, because only its lowest bits are wanted.
// TC_REDONE_PAST is a size that is later tested against that limit. If it is past it, the work between is done again.
// TC_AS_TERMS is an addition to a sum that stands for so many of its terms.
#ifdef TC_PROVING
void tc_mark_given(__int128 least, __int128 most), tc_mark_wrapping(void), tc_mark_redone(int limit),
    tc_mark_terms(int terms);
#define TC_GIVEN(value, least, most) (tc_mark_given(least, most), value)
#define TC_WRAPPED(value) (tc_mark_wrapping(), value)
#define TC_REDONE_PAST(size, limit) (tc_mark_redone(limit), size)
#define TC_AS_TERMS(terms, addition) (tc_mark_terms(terms), addition)
#else
#define TC_WRAPPED(value) (value)
#define TC_REDONE_PAST(size, limit) (size)
#define TC_AS_TERMS(terms, addition) (addition)
#endif

#if defined(TC_AUDIT) && !defined(TC_PROVING) && !defined(__CUDACC__)
// The value is an integer of that width, or a record of them. Returns `value`.
const void *tc_audit_premise(const void *value, size_t size, size_t width, __int128 least, __int128 most,
                             const char *file, int line);
#define TC_GIVEN(value, least, most)                                                                                 \
    (*(const __typeof__(value) *)tc_audit_premise((__typeof__(value)[]){value}, sizeof(value),                       \
                                                  _Generic(value, int : 4, __int128 : 16, default : 8), least, most, \
                                                  __FILE__, __LINE__))
#elif !defined(TC_PROVING)
#define TC_GIVEN(value, least, most) ((void)(least), (void)(most), value)
#endif

#define TC_GIVEN_WITHIN(value, limit) TC_GIVEN(value, -(limit), limit)

// For a lane or a wide value. Only the scalar layer is audited, because the others have lanes that hold nothing.
#if defined(TC_LANES_AVX512) || defined(TC_LANES_AVX2) || defined(TC_LANES_NEON)
#define TC_LANE_GIVEN(value, least, most) (value)
#else
#define TC_LANE_GIVEN TC_GIVEN
#endif
#define TC_LANE_WITHIN(value, limit) TC_LANE_GIVEN(value, -(limit), limit)
