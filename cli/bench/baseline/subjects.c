// Only arithmetic and square roots are used, which round the same way on every machine.
#include "cli/bench/baseline/subjects.h"

#include <math.h>
#include <string.h>

#include "formats/paths.h"

enum { LIVER_DIVISIONS = 40, RING_STEPS = 512, TUBE_STEPS = 192 };

static const tc_vec box_size = {0.1, 0.05, 0.1}, liver_size = {0.22, 0.11, 0.16};
static const double mesh_length = 0.2, ring_radius = 0.068, tube_radius = 0.027;

typedef struct angle {
    double cosine, sine;
} angle;

static angle add_angles(angle a, angle b) {
    return (angle){a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
}

static angle multiply_angle(angle unit, int times) {
    angle sum = {1, 0};
    for (int i = 0; i < times; i++) sum = add_angles(sum, unit);
    return sum;
}

// The direction of a point that goes round a square. `steps` is a multiple of four.
static angle part_of_turn(int step, int steps) {
    const int quarter = steps / 4;
    const double along = 2.0 * (step % quarter) / quarter - 1, length = sqrt(1 + along * along);
    return add_angles((angle){1 / length, along / length}, multiply_angle((angle){0, 1}, step / quarter));
}

static int32_t ring_vertex(int step, int around) { return step % RING_STEPS * TUBE_STEPS + around % TUBE_STEPS; }

// A ring that lies flat, with three ridges that wind round its tube and fine dimples all over.
static tc_status generate_ring(tc_triangles *ring, tc_error *error) {
    const size_t count = (size_t)RING_STEPS * TUBE_STEPS;
    TC_TRY(tc_triangles_allocate(ring, count, 2 * count, error));
    for (int step = 0; step < RING_STEPS; step++)
        for (int around = 0; around < TUBE_STEPS; around++) {
            const angle u = part_of_turn(step, RING_STEPS), v = part_of_turn(around, TUBE_STEPS);
            const double ridge = add_angles(multiply_angle(u, 7), multiply_angle(v, 3)).cosine;
            const double dimple = multiply_angle(u, 48).cosine * multiply_angle(v, 18).cosine;
            const double tube = tube_radius * (1 + 0.15 * ridge + 0.03 * dimple), out = ring_radius + tube * v.cosine;
            const int32_t here = ring_vertex(step, around), across = ring_vertex(step + 1, around + 1);
            memcpy(ring->vertices[here], (double[]){out * u.cosine, tube * v.sine, out * u.sine},
                   sizeof *ring->vertices);
            const int32_t faces[2][3] = {{here, ring_vertex(step, around + 1), across},
                                         {here, across, ring_vertex(step + 1, around)}};
            memcpy(ring->faces + 2 * (size_t)here, faces, sizeof faces);
        }
    return TC_OK;
}

static void find_summit(bench_subject *subject) {
    const tc_triangles *surface = &subject->surface;
    for (int32_t i = 0; i < 3 * surface->face_count; i++) {
        const double *vertex = surface->vertices[surface->faces[i / 3][i % 3]];
        if (i == 0 || vertex[1] > subject->summit.y) subject->summit = (tc_vec){vertex[0], vertex[1], vertex[2]};
    }
}

static tc_status scale_to(double length, bench_subject *subject, tc_error *error) {
    const tc_triangles *surface = &subject->surface;
    double lower[3], extent[3];
    TC_TRY(tc_triangles_bounds(surface, lower, extent, error));
    const double scale = length / fmax(extent[0], fmax(extent[1], extent[2]));
    if (!isfinite(scale)) return TC_REFUSE(error, "the mesh has no size");
    for (int32_t i = 0; i < surface->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            surface->vertices[i][axis] = (surface->vertices[i][axis] - lower[axis]) * scale;
    subject->size = (tc_vec){extent[0] * scale, extent[1] * scale, extent[2] * scale};
    find_summit(subject);
    return TC_OK;
}

tc_status bench_make_subject(bench_subject_kind kind, const char *path, bench_subject *subject, tc_error *error) {
    *subject = (bench_subject){0};
    switch (kind) {
    case BENCH_SUBJECT_BOX:
        *subject = (bench_subject){.name = "box", .size = box_size, .summit = {0.025, box_size.y, 0.025}};
        return TC_OK;
    case BENCH_SUBJECT_LIVER:
        subject->name = "liver";
        TC_TRY(tc_generate_liver((double[]){liver_size.x, liver_size.y, liver_size.z}, LIVER_DIVISIONS,
                                 &subject->surface, error));
        return scale_to(liver_size.x, subject, error);
    case BENCH_SUBJECT_RING:
        subject->name = "ring";
        TC_TRY(generate_ring(&subject->surface, error));
        return scale_to(mesh_length, subject, error);
    default:
        subject->name = tc_file_name(path);
        TC_TRY(tc_read_mesh_file(path, &subject->surface, error));
        const tc_status status = scale_to(mesh_length, subject, error);
        if (status != TC_OK) tc_locate(error, path);
        return status;
    }
}

void bench_lay_flat(bench_subject *subject) {
    while (subject->size.y > fmin(subject->size.x, subject->size.z)) {
        subject->size = (tc_vec){subject->size.y, subject->size.z, subject->size.x};
        for (int32_t i = 0; i < subject->surface.vertex_count; i++) {
            double *vertex = subject->surface.vertices[i];
            memcpy(vertex, (double[]){vertex[1], vertex[2], vertex[0]}, sizeof *subject->surface.vertices);
        }
    }
    find_summit(subject);
}
