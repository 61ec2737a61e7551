// Colliders' forms against closed forms and brute force, in doubles and metres.
#include <math.h>
#include <string.h>

#include "engine/forms/form.h"
#include "tests/support/support.h"

enum { CAPACITY = 20000, DIVISIONS = 12 };

#define METRE 0x1p40
#define UNIT 0x1p30
#define assert_within(value, least, most) expect_within(value, least, most, __LINE__)
#define assert_close(value, expected, error) assert_within((value) - (expected), -(error), error)

typedef struct vec {
    double x, y, z;
} vec;

static struct {
    vec vertices[CAPACITY];
    int32_t faces[CAPACITY][3];
    int32_t vertex_count, face_count;
} shape;

static tc_tool_form form;
static tc_beads beads;
static tc_error error;
static uint64_t seed = 1;
static const vec zero;

static void expect_within(double value, double least, double most, int line) {
    if (value >= least && value <= most) return;
    print_error("%.10g is not from %.10g to %.10g\n", value, least, most);
    _fail(__FILE__, line);
}

static vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vec sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static vec times(vec a, double k) { return (vec){a.x * k, a.y * k, a.z * k}; }
static vec cross(vec a, vec b) { return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
static double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static double norm(vec a) { return sqrt(dot(a, a)); }
static vec all(double value) { return (vec){value, value, value}; }
static int64_t fixed(double metres) { return llround(metres * METRE); }
static tc_xyz fixed_vec(vec a) { return tc_xyz_of(fixed(a.x), fixed(a.y), fixed(a.z)); }
static vec real(tc_xyz a, double one) { return times((vec){(double)a.e[0], (double)a.e[1], (double)a.e[2]}, 1 / one); }
static vec bead_centre(int32_t i) { return real(beads.items[i].centre, METRE); }
static double cell(void) { return (double)form.form.field.spacing / METRE; }

static vec random_in(double half) {
    const double x = random_between(&seed, -half, half), y = random_between(&seed, -half, half);
    return (vec){x, y, random_between(&seed, -half, half)};
}

static vec random_direction(void) {
    const vec way = random_in(1);
    return times(way, 1 / norm(way));
}

// About the direction of `turn`, by its length.
static vec rotate(vec a, vec turn) {
    const double angle = norm(turn);
    const vec axis = times(turn, 1 / angle);
    return add(add(times(a, cos(angle)), times(cross(axis, a), sin(angle))),
               times(axis, dot(axis, a) * (1 - cos(angle))));
}

static double distance_at(vec point, vec *normal) {
    tc_xyz direction;
    const int64_t distance = tc_form_distance(&form.form, form.distances, fixed_vec(point), &direction);
    if (normal) *normal = real(direction, UNIT);
    return (double)distance / METRE;
}

static double site_distance(int32_t site, vec *point) {
    const tc_distance_field *field = &form.form.field;
    const int32_t row = site / field->size[0];
    const tc_xyz at = tc_xyz_of(site % field->size[0], row % field->size[1], row / field->size[1]);
    *point = add(real(field->origin, METRE), times(real(at, 1), cell()));
    return distance_at(*point, NULL);
}

static int reset(void **state) {
    (void)state;
    tc_tool_form_free(&form);
    free(beads.items);
    beads = (tc_beads){0};
    shape.vertex_count = shape.face_count = 0;
    return 0;
}

static void make_primitive(tc_solid_kind kind, vec half, double radius, double taper) {
    reset(NULL);
    form = tc_primitive_form((tc_solid){kind, fixed_vec(half), fixed(radius)}, fixed(taper));
}

// A box, or with more divisions an ellipsoid. Negative half-sizes turn it inside out.
static void add_solid(vec centre, vec half, int32_t divisions) {
    tc_mesh cube;
    assert_ok(tc_mesh_cube(divisions, &cube, &error));
    for (int32_t i = 0; i < 3 * cube.triangle_count; i++)
        shape.faces[shape.face_count + i / 3][i % 3] = shape.vertex_count + cube.triangles[i / 3][i % 3];
    shape.face_count += cube.triangle_count;
    for (int32_t i = 0; i < cube.vertex_count; i++) {
        vec way = sub(real(tc_mesh_vertex(&cube, i), divisions / 2.0), all(1));
        if (divisions > 1) way = times(way, 1 / norm(way));
        shape.vertices[shape.vertex_count++] = add(centre, (vec){way.x * half.x, way.y * half.y, way.z * half.z});
    }
    tc_mesh_free(&cube);
}

static void turn_shape(vec turn) {
    for (int32_t i = 0; i < shape.vertex_count; i++) shape.vertices[i] = rotate(shape.vertices[i], turn);
}

static void remove_beyond(vec direction, double height) {
    for (int32_t face = shape.face_count - 1; face >= 0; face--) {
        const int32_t *at = shape.faces[face];
        if (dot(add(shape.vertices[at[0]], add(shape.vertices[at[1]], shape.vertices[at[2]])), direction) > 3 * height)
            memmove(shape.faces[face], shape.faces[--shape.face_count], sizeof *shape.faces);
    }
}

static tc_status build(double margin, int32_t resolution) {
    static int32_t vertices[CAPACITY][3];
    tc_xyz lower = fixed_vec(shape.vertices[0]), size = {0};
    for (int32_t i = 0; i < shape.vertex_count; i++) lower = tc_xyz_min(lower, fixed_vec(shape.vertices[i]));
    for (int32_t i = 0; i < shape.vertex_count; i++) {
        const tc_xyz offset = tc_xyz_sub(fixed_vec(shape.vertices[i]), lower);
        size = tc_xyz_max(size, offset);
        for (int axis = 0; axis < 3; axis++)
            vertices[i][axis] = (int32_t)(offset.e[axis] >> (TC_LENGTH_BITS - TC_MESH_BITS));
    }
    tc_tool_form_free(&form);
    const tc_mesh mesh = {vertices, shape.faces, shape.vertex_count, shape.face_count};
    return tc_mesh_form(&mesh, size, lower, fixed(margin), resolution, &form, &error);
}

static double segment_distance(vec point, vec a, vec b) {
    const vec edge = sub(b, a), way = sub(point, a);
    return norm(sub(way, times(edge, fmin(fmax(dot(way, edge) / dot(edge, edge), 0), 1))));
}

// The sign is from the sum of solid angles.
static double brute_distance(vec point) {
    double least = INFINITY, angle = 0;
    for (int32_t face = 0; face < shape.face_count; face++) {
        vec at[3];
        for (int i = 0; i < 3; i++) at[i] = sub(shape.vertices[shape.faces[face][i]], point);
        const vec normal = cross(sub(at[1], at[0]), sub(at[2], at[0]));
        double below = norm(at[0]) * norm(at[1]) * norm(at[2]);
        bool is_over = true;
        for (int i = 0; i < 3; i++) {
            least = fmin(least, segment_distance(zero, at[i], at[(i + 1) % 3]));
            is_over = is_over && dot(cross(at[i], at[(i + 1) % 3]), normal) > 0;
            below += dot(at[i], at[(i + 1) % 3]) * norm(at[(i + 2) % 3]);
        }
        if (is_over) least = fmin(least, fabs(dot(at[0], normal)) / norm(normal));
        angle += 2 * atan2(dot(at[0], cross(at[1], at[2])), below);
    }
    return fabs(angle) > 2 * M_PI ? -least : least;
}

static double box_distance(vec point, vec half) {
    const vec out = sub((vec){fabs(point.x), fabs(point.y), fabs(point.z)}, half);
    return norm((vec){fmax(out.x, 0), fmax(out.y, 0), fmax(out.z, 0)}) + fmin(fmax(out.x, fmax(out.y, out.z)), 0);
}

// The least distance to any ball along the axis, which is convex in where the ball is.
static double hull_distance(vec point, double half, double radius, double taper, vec *normal) {
    double low = 0, high = 1, distance[2];
    for (int step = 0; step < 90; step++) {
        const double tries[2] = {(2 * low + high) / 3, (low + 2 * high) / 3};
        for (int i = 0; i < 2; i++) {
            *normal = sub(point, (vec){0, half * (2 * tries[i] - 1), 0});
            distance[i] = norm(*normal) - radius - taper * tries[i];
        }
        if (distance[0] < distance[1])
            high = tries[1];
        else
            low = tries[0];
    }
    *normal = times(*normal, 1 / norm(*normal));
    return distance[0];
}

static double nearest_bead(vec point) {
    double least = INFINITY;
    for (int32_t i = 0; i < beads.count; i++) least = fmin(least, norm(sub(bead_centre(i), point)));
    return least;
}

static void expect_distinct_beads(double gap) {
    for (int32_t i = 0; i < beads.count; i++)
        for (int32_t j = 0; j < i; j++) assert_true(norm(sub(bead_centre(i), bead_centre(j))) > gap);
}

static int32_t count_beads(double spacing) {
    beads.count = 0;
    assert_ok(tc_add_beads(&form, fixed(spacing), &beads, &error));
    return beads.count;
}

static int32_t count_feet(void) {
    beads.count = 0;
    assert_ok(tc_add_feet(&form, &beads, &error));
    expect_distinct_beads(0);
    return beads.count;
}

static void plain_primitives_keep_their_distances(void **state) {
    (void)state;
    const vec halves[] = {{0, 0, 0}, {0, 0.02, 0}, {0.01, 0.02, 0.03}, {0, 0, 0}};
    for (tc_solid_kind kind = TC_SOLID_SPHERE; kind <= TC_SOLID_PLANE; kind++) {
        make_primitive(kind, halves[kind], 0.004, 0);
        for (int i = 0; i < 200; i++) {
            const tc_xyz point = fixed_vec(random_in(0.04));
            tc_xyz normal, expected;
            assert_int_equal(tc_form_distance(&form.form, NULL, point, &normal),
                             tc_solid_distance(&form.form.solid, point, &expected));
            assert_memory_equal(&normal, &expected, sizeof normal);
        }
    }
}

// Half-length, radius and taper. In the last four, one ball holds the other or all but does.
static const double capsules[][3] = {{0.02, 0.003, 0.005}, {0.02, 0.004, -0.004}, {1, 1e-5, 1e-5},
                                     {0.5, 0.1, 0.7},      {1e-5, 1e-5, 1e-5},    {0.01, 0.001, 0.03},
                                     {0.01, 0.03, -0.02},  {0, 0.01, 0.01},       {0.01, 0.001, 0.019999}};

static void a_tapered_capsule_is_the_hull_of_its_balls(void **state) {
    (void)state;
    for (size_t kind = 0; kind < TC_COUNT_OF(capsules); kind++) {
        const double half = capsules[kind][0], radius = capsules[kind][1], taper = capsules[kind][2];
        make_primitive(TC_SOLID_CAPSULE, (vec){0, half, 0}, radius, taper);
        for (int i = 0; i < 600; i++) {
            vec point = random_in(i % 5 ? 2 * (half + radius) : 8), normal, expected;
            if (i % 7 == 0) point.x = point.z = 0;
            const double distance = hull_distance(point, half, radius, taper, &expected);
            assert_close(distance_at(point, &normal), distance, 1e-11 + 1e-8 * (norm(point) + half + radius));
            assert_close(norm(normal), 1, 1e-8);
            if (i % 7) assert_close(norm(sub(normal, expected)), 0, 1e-4);
        }
        const vec upper = real(form.form.upper, METRE), lower = real(form.form.lower, METRE);
        assert_close(distance_at((vec){0, upper.y, 0}, NULL), 0, 1e-8);
        assert_close(distance_at((vec){0, lower.y, 0}, NULL), 0, 1e-8);
        assert_close(distance_at((vec){lower.x, taper > 0 ? half : -half, 0}, NULL), 0, 1e-8);
    }
}

static void a_field_matches_brute_force_at_any_scale(void **state) {
    (void)state;
    const double scales[] = {5e-6, 0.01, 1}, margins[] = {0, 0.4, 0};
    for (size_t i = 0; i < TC_COUNT_OF(scales); i++) {
        const double scale = scales[i], margin = scale * margins[i];
        reset(NULL);
        add_solid((vec){0.4 * scale, 0, 0}, times((vec){0.6, 0.5, 0.4}, scale), 5);
        add_solid((vec){-0.6 * scale, 0, 0}, times((vec){0.2, 0.5, 0.1}, scale), 1);
        turn_shape((vec){0.3, 0.2, 0.5});
        assert_ok(build(margin, 28));
        for (int32_t site = 0; site < form.distance_count; site += 5) {
            vec point;
            const double distance = site_distance(site, &point), exact = brute_distance(point) - margin;
            assert_close(distance, exact, 4e-9 + cell() * (fabs(exact) < 2.5 * cell() ? 1e-4 : 0.15));
        }
        for (int j = 0; j < 1000; j++) {
            const vec point = random_in(j % 2 ? 3 * scale : 8);
            const double exact = brute_distance(point);
            assert_within(distance_at(point, NULL) + margin, fmin(exact, 0.7 * exact) - 0.7 * cell(),
                          exact + 0.7 * cell());
        }
    }
}

static void a_field_is_smooth_and_its_normal_is_its_gradient(void **state) {
    (void)state;
    add_solid(zero, (vec){0.016, 0.012, 0.01}, DIVISIONS);
    assert_ok(build(0, 32));
    int kinks = 0;
    for (int i = 0; i < 2000; i++) {
        const vec point = random_in(0.025), steps[3] = {{1e-7, 0, 0}, {0, 1e-7, 0}, {0, 0, 1e-7}};
        double rise[3];
        vec normal;
        const double here = distance_at(point, &normal);
        for (int axis = 0; axis < 3; axis++) rise[axis] = distance_at(add(point, steps[axis]), NULL) - here;
        const vec slope = {rise[0], rise[1], rise[2]};
        kinks += norm(sub(times(normal, norm(slope)), slope)) > 1e-10;
    }
    assert_in_range(kinks, 0, 5); // A step may cross into the next cell.
    for (int i = 0; i < 10; i++) {
        const vec way = times(random_direction(), 2e-6);
        for (int j = 0; j < 20000; j++)
            assert_close(distance_at(times(way, j + 1), NULL), distance_at(times(way, j), NULL), 1.3 * norm(way));
    }
}

static void a_field_may_be_anywhere_in_its_array(void **state) {
    (void)state;
    const vec half = {0.01, 0.004, 0.006}, centre = {0.5, -1, 0.25};
    add_solid(centre, half, 1);
    shape.vertices[shape.vertex_count++] = add(centre, all(0.1)); // No face uses it.
    assert_ok(build(0.001, 22));
    assert_close(norm(sub(real(form.form.upper, METRE), add(centre, add(half, all(0.001))))), 0, 1e-8);
    assert_close(norm(sub(real(form.form.lower, METRE), sub(centre, add(half, all(0.001))))), 0, 1e-8);
    int32_t *moved = calloc((size_t)form.distance_count + 100, sizeof *moved);
    memcpy(moved + 100, form.distances, (size_t)form.distance_count * sizeof *moved);
    free(form.distances);
    form.distances = moved;
    form.form.field.first = 100;
    for (int i = 0; i < 4; i++) {
        const double height = 0.002 * pow(10, i);
        vec normal;
        assert_close(distance_at(add(centre, (vec){0.0012, -height, 0.0007}), &normal), height - 0.005, 1e-7);
        assert_close(normal.y, -1, 1e-6);
    }
}

// Where the true distance is within `reach` of zero. The tolerance is in cells.
static void expect_ball(vec centre, double radius, double reach, double tolerance) {
    for (int i = 0; i < 2000; i++) {
        const double height = random_between(&seed, -reach, reach);
        assert_close(distance_at(add(centre, times(random_direction(), radius + height)), NULL), height,
                     tolerance * cell());
    }
}

static void bad_winding_is_mended(void **state) {
    (void)state;
    add_solid(zero, all(-0.01), DIVISIONS);
    assert_ok(build(0, 20));
    expect_ball(zero, 0.01, 0.002, 0.15);
    for (int32_t face = 0; face < shape.face_count; face += 1 + (int32_t)(next_random(&seed) % 3))
        memcpy(shape.faces[face], (int32_t[]){shape.faces[face][0], shape.faces[face][2], shape.faces[face][1]},
               sizeof *shape.faces);
    for (size_t face = 0; face < 50; face++)
        memcpy(shape.faces[shape.face_count++], shape.faces[face * 7], sizeof *shape.faces);
    assert_ok(build(0, 20));
    expect_ball(zero, 0.01, 0.002, 0.15);
    assert_int_equal(form.health.duplicate_faces, 50);
    for (int32_t face = 0; face < form.mesh.triangle_count; face++) {
        tc_xyz corners[3];
        tc_mesh_corners(&form.mesh, face, corners);
        const vec place = add(real(form.corner, METRE), real(corners[0], 0x1p29));
        assert_true(dot(real(tc_triangle_normal(corners, 0), 1), place) > 0);
    }
}

static void holes_and_cracks_are_closed(void **state) {
    (void)state;
    add_solid(zero, all(0.01), DIVISIONS);
    for (int32_t i = 0; i < 3 * shape.face_count; i++) {
        shape.vertices[shape.vertex_count] = add(shape.vertices[shape.faces[i / 3][i % 3]], random_in(2e-5));
        shape.faces[i / 3][i % 3] = shape.vertex_count++;
    }
    assert_ok(build(0, 20));
    expect_ball(zero, 0.01, 0.002, 0.17);

    // No axis is square to this hole, so the rays disagree around it.
    const vec up = all(sqrt(1.0 / 3));
    reset(NULL);
    add_solid(zero, all(0.01), 2 * DIVISIONS);
    remove_beyond(up, 0.007);
    assert_ok(build(0, 20));
    for (int i = -3; i <= 3; i++)
        assert_close(distance_at(times(up, 0.007 + 0.001 * i), NULL), 0.001 * i, 0.7 * cell());
    assert_close(distance_at(times(up, -0.009), NULL), -0.001, 0.15 * cell());
}

static void buried_faces_leave_no_trace(void **state) {
    (void)state;
    const vec whole = {0.01, 0.005, 0.004}, turn = {0.2, 0.4, 0.1};
    const double overlaps[] = {0, 0.0013};
    for (size_t i = 0; i < TC_COUNT_OF(overlaps); i++) {
        const vec half = {0.005 + overlaps[i], whole.y, whole.z};
        reset(NULL);
        add_solid((vec){whole.x - half.x, 0, 0}, half, 1);
        add_solid((vec){half.x - whole.x, 0, 0}, half, 1);
        add_solid(zero, all(0.003), 4);
        turn_shape(turn);
        assert_ok(build(0, 24));
        for (int32_t site = 0; site < form.distance_count; site++) {
            vec point;
            const double distance = site_distance(site, &point),
                         exact = box_distance(rotate(point, times(turn, -1)), whole);
            assert_close(distance, exact, cell() * (fabs(exact) < cell() / 2 ? 1e-3 : 0.25));
        }
    }
}

static void a_cavity_is_kept_and_a_mirrored_part_is_turned(void **state) {
    (void)state;
    add_solid(zero, all(0.01), 1);
    add_solid(zero, all(-0.005), 1);
    assert_ok(build(0, 20));
    assert_close(distance_at((vec){0.003, 0, 0}, NULL), 0.002, 1e-7);
    assert_near((double)form.health.six_volumes / 6 / 0x1p87, 7e-6, 1e-5);
    reset(NULL);
    add_solid((vec){0.008, 0, 0}, all(0.01), 1);
    add_solid((vec){-0.008, 0, 0}, all(-0.01), 1);
    assert_ok(build(0, 36));
    assert_close(distance_at(zero, NULL), -0.01, 1e-7);
    assert_near((double)form.health.six_volumes / 6 / 0x1p87, 16e-6, 1e-5);
}

static void thin_parts_keep_their_insides(void **state) {
    (void)state;
    add_solid(zero, (vec){0.02, 0.00025, 0.00025}, DIVISIONS);
    remove_beyond((vec){1, 0, 0}, 0.0195);
    assert_ok(build(0, 64));
    assert_false(form.health.is_closed);
    for (int i = -18; i <= 18; i++) {
        const vec point = {i * 0.001, 0, 0};
        assert_close(distance_at(point, NULL), brute_distance(point), 1e-5);
    }
    reset(NULL);
    add_solid(zero, (vec){1, 5e-6, 1}, 1);
    assert_ok(build(0, 9));
    assert_close(distance_at((vec){0.3, 0.001, -0.2}, NULL), 0.001 - 5e-6, 4e-6);
    assert_true(distance_at((vec){0.3, 0, -0.2}, NULL) < 0);
}

static void meshes_with_no_inside_are_refused(void **state) {
    (void)state;
    add_solid(zero, all(0.01), DIVISIONS);
    assert_refused(build(0, TC_MAX_FIELD_RESOLUTION + 1), TC_BAD_INPUT, "resolution");
    assert_refused(build(-0.001, 16), TC_BAD_INPUT, "margin");
    remove_beyond((vec){0, 1, 0}, -0.005);
    assert_refused(build(0, 16), TC_BAD_INPUT, "open patch");
    assert_null(form.mesh.vertices);
    shape.faces[0][0] = shape.vertex_count;
    assert_refused(build(0, 16), TC_BAD_INPUT, "names a vertex");
    reset(NULL);
    add_solid(zero, (vec){0.01, 1e-9, 0.01}, 1);
    turn_shape((vec){0.3, 0.2, 0.5});
    assert_refused(build(0, 16), TC_BAD_INPUT, "no volume");
    reset(NULL);
    add_solid(zero, zero, 1);
    assert_refused(build(0, 16), TC_BAD_INPUT, "no volume");
}

// `variance` is along the shape's own axes, before it is turned.
static void expect_inertia(vec centre, vec variance, vec turn, double tolerance) {
    const tc_inertia inertia = tc_form_inertia(&form);
    const double trace = variance.x + variance.y + variance.z, along[3] = {variance.x, variance.y, variance.z};
    assert_near((double)inertia.radius / METRE, sqrt(trace), tolerance);
    assert_close(norm(sub(real(inertia.centre, METRE), centre)), 0, tolerance * sqrt(trace));
    for (int i = 0; i < 3; i++) {
        const vec own = {i == 0, i == 1, i == 2}, axis = norm(turn) > 0 ? rotate(own, turn) : own;
        double spin[3];
        for (int j = 0; j < 3; j++) spin[j] = dot(real(inertia.inverse.row[j], 1 << TC_INERTIA_BITS), axis);
        const double expected = 1 / fmax(1 - along[i] / trace, 0.001);
        assert_close(norm(sub((vec){spin[0], spin[1], spin[2]}, times(axis, expected))), 0, tolerance * expected);
        assert_true(tc_xyz_peak(inertia.inverse.row[i]) < 1024 << TC_INERTIA_BITS);
    }
}

static vec box_variance(vec half) { return times((vec){half.x * half.x, half.y * half.y, half.z * half.z}, 1.0 / 3); }

// From the discs that the balls along the axis sweep out.
static void expect_capsule_inertia(double half, double radius, double taper) {
    enum { STEPS = 1000 };
    const double low = fmin(-half, half - taper) - radius, high = fmax(-half, half + taper) + radius;
    double mass = 0, first = 0, second = 0, across = 0;
    for (int i = 0; i < STEPS; i++) {
        const double y = low + (high - low) * (i + 0.5) / STEPS;
        double inner = 0, outer = radius + fmax(taper, 0);
        vec normal;
        for (int j = 0; j < 16; j++) {
            const double middle = (inner + outer) / 2;
            *(hull_distance((vec){middle, y, 0}, half, radius, taper, &normal) < 0 ? &inner : &outer) = middle;
        }
        const double area = inner * outer;
        mass += area;
        first += area * y;
        second += area * y * y;
        across += area * area / 4;
    }
    const double y = first / mass;
    expect_inertia((vec){0, y, 0}, (vec){across / mass, second / mass - y * y, across / mass}, zero, 0.003);
}

static void primitives_have_their_inertia(void **state) {
    (void)state;
    const double sizes[] = {5e-6, 1};
    for (size_t i = 0; i < TC_COUNT_OF(sizes); i++) {
        const vec half = times((vec){1, 0.6, 0.1}, sizes[i]);
        make_primitive(TC_SOLID_SPHERE, zero, sizes[i], 0);
        expect_inertia(zero, all(sizes[i] * sizes[i] / 5), zero, 1e-4);
        make_primitive(TC_SOLID_BOX, zero, sizes[i], 0);
        expect_inertia(zero, all(sizes[i] * sizes[i] / 5), zero, 1e-4);
        make_primitive(TC_SOLID_BOX, half, 0, 0);
        expect_inertia(zero, box_variance(half), zero, 1e-5);
    }
    make_primitive(TC_SOLID_CAPSULE, (vec){0, 0.02, 0}, 0.004, 0);
    expect_capsule_inertia(0.02, 0.004, 0);
    for (size_t i = 0; i < TC_COUNT_OF(capsules); i++) {
        make_primitive(TC_SOLID_CAPSULE, (vec){0, capsules[i][0], 0}, capsules[i][1], capsules[i][2]);
        expect_capsule_inertia(capsules[i][0], capsules[i][1], capsules[i][2]);
    }
}

static void meshes_have_their_inertia(void **state) {
    (void)state;
    const vec halves[] = {
        {0.01, 0.006, 0.002}, {5e-6, 6e-6, 7e-6}, {0.6, 0.5, 0.55}, {0.9, 1e-5, 1e-5}, {0.7, 0.5, 1e-5}};
    const vec turn = {0.5, -0.7, 0.3}, centre = {0.1, 0.2, -0.3};
    for (size_t i = 0; i < TC_COUNT_OF(halves); i++) {
        reset(NULL);
        add_solid(centre, times(halves[i], i % 2 ? -1 : 1), 1);
        turn_shape(turn);
        assert_ok(build(0, 8));
        expect_inertia(rotate(centre, turn), box_variance(halves[i]), turn, 0.002);
    }
    reset(NULL);
    add_solid(zero, halves[0], 2 * DIVISIONS);
    remove_beyond((vec){0, 0, 1}, 0.00199);
    assert_ok(build(0, 8));
    assert_false(form.health.is_closed);
    expect_inertia(zero, times(box_variance(halves[0]), 0.6), zero, 0.01);

    // The hole in the outer wall weighs more than the whole of this bubble.
    reset(NULL);
    add_solid(zero, all(0.01), DIVISIONS);
    remove_beyond((vec){0, 0, 1}, 0.0098);
    add_solid(zero, all(-0.00998), DIVISIONS);
    assert_ok(build(0, 8));
    expect_inertia(zero, all(1e-4 / 3), zero, 0.02);
}

static void only_thin_primitives_have_beads(void **state) {
    (void)state;
    make_primitive(TC_SOLID_PLANE, zero, 0, 0);
    assert_int_equal(count_beads(0.001), 0);
    make_primitive(TC_SOLID_SPHERE, zero, 0.0049, 0);
    assert_int_equal(count_beads(0.001), 1);
    assert_int_equal(beads.items[0].radius, fixed(0.0049));
    assert_int_equal(count_beads(0.0009), 0);

    make_primitive(TC_SOLID_CAPSULE, (vec){0, 0.0199, 0}, 0.0081, -0.008);
    assert_int_equal(count_beads(0.001), 25);
    assert_close(nearest_bead((vec){0, 0.0199, 0}), 0, 1e-12);
    for (int32_t i = 0; i < beads.count; i++)
        assert_close(distance_at(bead_centre(i), NULL), -(double)beads.items[i].radius / METRE, 1e-10);
    make_primitive(TC_SOLID_CAPSULE, (vec){0, 1, 0}, 1e-5, 0);
    assert_in_range(count_beads(5e-6), 19000, 20000);
    assert_close(nearest_bead((vec){0, -1, 0}) + nearest_bead((vec){0, 1, 0}), 0, 1e-12);

    make_primitive(TC_SOLID_BOX, (vec){0.0099, 0.0016, 0.0049}, 0.0005, 0);
    assert_int_equal(count_beads(0.001), 0);
    assert_int_not_equal(count_beads(0.00106), 0);
    make_primitive(TC_SOLID_BOX, (vec){0.0099, 0.0039, 0.0049}, 0, 0);
    assert_int_equal(count_beads(0.001), 8 + 4 * (19 + 7 + 9));
    make_primitive(TC_SOLID_BOX, (vec){0.0099, 0, 0.0049}, 0.0001, 0);
    assert_int_equal(count_beads(0.001), 4 + 2 * (19 + 9));
    expect_distinct_beads(0.0009);
    make_primitive(TC_SOLID_BOX, (vec){1, 5e-6, 1}, 0, 0);
    assert_in_range(count_beads(5e-6), 19000, 20000);
}

static void beads_line_a_mesh_s_edges_whichever_way_they_point(void **state) {
    (void)state;
    const vec half = {0.012, 0.009, 0.008};
    for (int trial = 0; trial < 6; trial++) {
        const vec turn = random_in(trial == 0 ? 1e-12 : 2);
        reset(NULL);
        add_solid(zero, half, 1);
        turn_shape(turn);
        assert_ok(build(0.0001, 24));
        count_beads(0.001);
        expect_distinct_beads(0.001 / 16);
        for (int i = 0; i < 8; i++) assert_close(nearest_bead(shape.vertices[i]), 0, 1e-8);
        assert_true(nearest_bead(rotate((vec){0, 0, half.z}, turn)) > 0.003);
        int32_t on_edges = 0;
        for (int32_t i = 0; i < beads.count; i++) {
            const vec own = rotate(bead_centre(i), times(turn, -1));
            assert_close(box_distance(own, half), 0, 1e-8);
            assert_int_equal(beads.items[i].radius, fixed(0.0001));
            if (fabs(own.y) > half.y - 1e-8 && fabs(own.z) > half.z - 1e-8) beads.items[on_edges++] = beads.items[i];
        }
        beads.count = on_edges;
        for (int i = 0; i < 400; i++) {
            const vec own = {random_between(&seed, -half.x, half.x), i & 1 ? half.y : -half.y,
                             i & 2 ? half.z : -half.z};
            assert_within(nearest_bead(rotate(own, turn)), 0, 0.0013);
        }
    }
}

static void beads_cover_thin_meshes_within_a_limit(void **state) {
    (void)state;
    const vec turn = {0.5, -0.7, 0.3};
    add_solid(zero, (vec){0.02, 0.00025, 0.00025}, DIVISIONS);
    turn_shape(turn);
    assert_ok(build(0, 32));
    assert_in_range(count_beads(0.002), 20, 200);
    for (int i = -20; i <= 20; i++)
        assert_within(nearest_bead(rotate((vec){i * 0.001, 0, 0}, turn)), 0, tc_abs(i) == 20 ? 1e-8 : 0.0016);

    reset(NULL);
    add_solid(zero, (vec){0.01, 0.0001, 0.01}, 1);
    assert_ok(build(0, 32));
    const int32_t count = count_beads(0.001);
    int32_t above = 0;
    for (int32_t i = 0; i < count; i++) above += bead_centre(i).y > 0;
    assert_in_range(above, 400, count - 400);
    assert_ok(tc_add_beads(&form, fixed(0.001), &beads, &error));
    assert_int_equal(beads.count, 2 * count);
    assert_memory_equal(beads.items, beads.items + count, (size_t)count * sizeof(tc_bead));

    reset(NULL);
    add_solid(zero, (vec){1, 5e-6, 1}, 1);
    assert_ok(build(0, 8));
    assert_in_range(count_beads(5e-6), 5000, 20000);
    assert_in_range(count_beads(0.25), 64, 400);
}

static void feet_are_what_a_form_rests_on(void **state) {
    (void)state;
    make_primitive(TC_SOLID_PLANE, zero, 0, 0);
    assert_int_equal(count_feet(), 0);
    make_primitive(TC_SOLID_SPHERE, zero, 1, 0);
    assert_int_equal(count_feet(), 1);
    make_primitive(TC_SOLID_CAPSULE, (vec){0, 0.02, 0}, 0.001, 0.002);
    assert_int_equal(count_feet(), 5);
    assert_int_equal(beads.items[4].radius, fixed(0.001) + fixed(0.002));
    make_primitive(TC_SOLID_BOX, (vec){0.01, 0.02, 0.03}, 0.001, 0);
    assert_int_equal(count_feet(), 8 + 12 * 3 + 6);
    for (int32_t i = 0; i < beads.count; i++) assert_close(distance_at(bead_centre(i), NULL), -0.001, 1e-11);
    make_primitive(TC_SOLID_BOX, (vec){0.01, 0, 0.03}, 0.001, 0);
    assert_int_equal(count_feet(), 4 + 4 * 3 + 1);

    reset(NULL);
    add_solid(zero, (vec){1, 0.001, 0.5}, 1);
    assert_ok(build(0, 8));
    assert_int_equal(count_feet(), 8);
    reset(NULL);
    add_solid(zero, all(0.01), DIVISIONS);
    assert_ok(build(0, 8));
    assert_int_equal(count_feet(), TC_MAX_FEET);
    for (int i = 0; i < 500; i++) {
        const vec down = random_direction();
        double reach = 0;
        for (int32_t foot = 0; foot < beads.count; foot++) reach = fmax(reach, dot(bead_centre(foot), down));
        assert_within(reach, 0.0093, 0.01);
    }
}

static void a_margin_may_dwarf_its_mesh(void **state) {
    (void)state;
    add_solid(zero, all(5e-6), 1);
    assert_ok(build(1, 32));
    expect_ball(zero, 1, 0.1, 0.02);
    assert_in_range(count_beads(0.25), 1, 8);
    expect_inertia(zero, all(0.2), zero, 1e-4);
}

#define FORM_TEST(name) cmocka_unit_test_teardown(name, reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        FORM_TEST(plain_primitives_keep_their_distances),
        FORM_TEST(a_tapered_capsule_is_the_hull_of_its_balls),
        FORM_TEST(a_field_matches_brute_force_at_any_scale),
        FORM_TEST(a_field_is_smooth_and_its_normal_is_its_gradient),
        FORM_TEST(a_field_may_be_anywhere_in_its_array),
        FORM_TEST(bad_winding_is_mended),
        FORM_TEST(holes_and_cracks_are_closed),
        FORM_TEST(buried_faces_leave_no_trace),
        FORM_TEST(a_cavity_is_kept_and_a_mirrored_part_is_turned),
        FORM_TEST(thin_parts_keep_their_insides),
        FORM_TEST(meshes_with_no_inside_are_refused),
        FORM_TEST(primitives_have_their_inertia),
        FORM_TEST(meshes_have_their_inertia),
        FORM_TEST(only_thin_primitives_have_beads),
        FORM_TEST(beads_line_a_mesh_s_edges_whichever_way_they_point),
        FORM_TEST(beads_cover_thin_meshes_within_a_limit),
        FORM_TEST(feet_are_what_a_form_rests_on),
        FORM_TEST(a_margin_may_dwarf_its_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
