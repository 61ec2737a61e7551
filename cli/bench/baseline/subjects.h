// The bodies that the baseline's procedure is done on.
#pragma once

#include "formats/triangles.h"
#include "trocar.h"

typedef enum bench_subject_kind {
    BENCH_SUBJECT_BOX,
    BENCH_SUBJECT_LIVER,
    BENCH_SUBJECT_RING,
    BENCH_SUBJECT_FILE // The last, and the only one that is not built in.
} bench_subject_kind;

typedef struct bench_subject {
    const char *name;
    tc_triangles surface; // In metres. It is empty for the box.
    tc_vec size;
    tc_vec summit; // Its highest point, from the lowest corner of its bounding box.
} bench_subject;

// A mesh from a file is scaled to the ring's length, so that it needs no units. Free the surface even after a failure.
tc_status bench_make_subject(bench_subject_kind kind, const char *path, bench_subject *subject, tc_error *error);
// Turns it so that its shortest side is upright.
void bench_lay_flat(bench_subject *subject);
