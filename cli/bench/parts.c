#include "cli/bench/parts.h"

#include <math.h>

#include "benchmarks/float32/block.h"
#include "cli/bench/contact.h"
#include "cli/bench/cutting.h"
#include "cli/bench/fabrics.h"
#include "cli/bench/floats.h"
#include "cli/bench/importing.h"
#include "cli/bench/liver.h"
#include "cli/bench/procedure.h"
#include "cli/bench/rounds.h"
#include "cli/bench/scoring.h"
#include "cli/bench/serving.h"
#include "cli/bench/shapes.h"
#include "cli/bench/solvers.h"
#include "formats/json_values.h"

static int size_for(const bench_report *report, int quick, int full) { return report->options->quick ? quick : full; }
static bool is_long(const bench_report *report) { return cli_own(report->options, "long") != NULL; }

static tc_status floats(bench_report *report, tc_error *error) {
    static const char key[] = "float_elements", label[] = "Time of the element loop against float32";
    if (!float_loops_like(report->block.backend)) {
        bench_skip(report, key, label, "it needs a SIMD backend");
        return TC_OK;
    }
    bench_float_cost cost;
    TC_TRY(bench_floats(report->block.backend, size_for(report, 4, 60), &cost, error));
    bench_print(report, "ns a voxel-substep: elements %.2f, and %.2f in float32; all passes %.2f, and %.2f\n",
                cost.elements[0] * 1e9, cost.elements[1] * 1e9, cost.substep[0] * 1e9, cost.substep[1] * 1e9);
    bench_target(report, key, label, cost.elements[0] / cost.elements[1], AT_MOST, 1.4);
    bench_target(report, "float_substep", "The same for a whole substep", cost.substep[0] / cost.substep[1], AT_MOST,
                 1.4);
    bench_check(report, "float_sag_error", "Difference between their sags", fabs(cost.sag[1] / cost.sag[0] - 1), 0.001);
    return TC_OK;
}

// The generated one if `path` is NULL.
static tc_status time_liver(const bench_report *report, const char *path, tc_error *error) {
    bench_subject subject;
    bench_liver_cost cost;
    tc_status status = bench_make_subject(path ? BENCH_SUBJECT_FILE : BENCH_SUBJECT_LIVER, path, &subject, error);
    if (status == TC_OK) bench_lay_flat(&subject);
    if (status == TC_OK) status = bench_liver(&report->block, &subject, size_for(report, 2, 18), &cost, error);
    tc_triangles_free(&subject.surface);
    TC_TRY(status);
    bench_print(report, "%s: %d voxels after ten cuts, and %d substeps\n", subject.name, cost.voxels, cost.substeps);
    bench_target(report, path ? "scan_cutting_real_time_factor" : "liver_cutting_real_time_factor",
                 "While it is cut, against real time", cost.cutting, AT_LEAST, 1);
    bench_target(report, path ? "scan_real_time_factor" : "liver_real_time_factor",
                 "Cut and grasped, against real time", cost.grasping, AT_LEAST, 1);
    return TC_OK;
}

static tc_status liver(bench_report *report, tc_error *error) {
    const char *scan = cli_own(report->options, "liver");
    if (scan) TC_TRY(time_liver(report, scan, error));
    return time_liver(report, NULL, error);
}

static tc_status xpbd(bench_report *report, tc_error *error) {
    bench_xpbd_cost cost;
    TC_TRY(bench_xpbd(report->block.backend, size_for(report, 1, 10), &cost, error));
    report->has_one_hash &= cost.is_consistent;
    cli_add_number(report->result, "xpbd_voxel_substep_seconds", cost.seconds);
    bench_target(report, "xpbd_simd_speedup", "Speed of XPBD against scalar, one thread",
                 cost.scalar_seconds / cost.seconds, AT_LEAST, 4);
    return TC_OK;
}

static tc_status cutting(bench_report *report, tc_error *error) {
    bench_case large_block = report->block;
    large_block.scene = BENCH_LARGE_BLOCK;
    bench_stroke_cost stroke, large;
    bench_scar_cost scars;
    TC_TRY(bench_stroke(&report->block, 30, &stroke, error));
    TC_TRY(bench_stroke(&large_block, size_for(report, 6, 30), &large, error));
    TC_TRY(bench_scars(&report->block, size_for(report, 3, 30), &scars, error));
    cli_add_number(report->result, "worst_cutting_step", stroke.worst);
    cli_add_number(report->result, "worst_large_cutting_step", large.worst);
    cli_add_number(report->result, "voxels_after_cuts", scars.voxels);
    bench_target(report, "cutting_step", "A step that cuts against one that does not", stroke.mean, AT_MOST, 1.3);
    bench_target(report, "large_cutting_step", "The same at ten times the voxels", large.mean, AT_MOST, 1.3);
    bench_target(report, "copy_cost", "A voxel copy after 50 cuts against an uncut voxel", scars.copy, AT_MOST, 1.5);
    bench_target(report, "picture_seconds", "Seconds to draw that block at 1280 x 720", scars.picture_seconds, AT_MOST,
                 1);
    return TC_OK;
}

static tc_status contact(bench_report *report, tc_error *error) {
    bench_contact_cost cost;
    TC_TRY(bench_contact(&report->block, size_for(report, 2, 30), &cost, error));
    bench_target(report, "contact_substep", "A substep with contact against one without", cost.substep, AT_MOST, 1.5);
    bench_target(report, "contact_bodies", "Time with ten times the bodies in contact", cost.bodies, AT_MOST, 12);
    bench_target(report, "contact_area", "Time with ten times the surface in contact", cost.area, AT_MOST, 12);
    return TC_OK;
}

static tc_status fabrics(bench_report *report, tc_error *error) {
    bench_fabric_cost cost;
    TC_TRY(bench_fabrics(&report->block, size_for(report, 2, 60), &cost, error));
    bench_target(report, "sheet_real_time_factor", "A 64 x 64 sheet over a ball, against real time",
                 1 / (60 * cost.step_seconds), AT_LEAST, 1);
    bench_target(report, "sheet_growth", "Time with ten times the particles", cost.growth, AT_MOST, 12);
    return TC_OK;
}

static tc_status shapes(bench_report *report, tc_error *error) {
    static const char *const names[] = {
        [BENCH_BODY] = "body", [BENCH_HOLED_BODY] = "body with holes", [BENCH_FIELD] = "distance field"};
    bench_shape_cost costs[BENCH_SHAPES];
    cJSON *list = cJSON_AddArrayToObject(report->result, "blueprints");
    bench_print(report, "%-16s %9s %19s %7s\n", "shape", "ms afresh", "ms from a blueprint", "its kB");
    for (bench_shape shape = 0; shape < BENCH_SHAPES; shape++) {
        bench_shape_cost *cost = &costs[shape];
        TC_TRY(bench_time_shape(shape, cost, error));
        cJSON *entry = tc_append_object(list);
        cJSON_AddStringToObject(entry, "shape", names[shape]);
        cli_add_number(entry, "seconds", cost->seconds);
        cli_add_number(entry, "blueprint_seconds", cost->blueprint_seconds);
        cli_add_number(entry, "blueprint_bytes", cost->blueprint_bytes);
        bench_print(report, "%-16s %9.0f %19.0f %7.0f\n", names[shape], cost->seconds * 1e3,
                    cost->blueprint_seconds * 1e3, cost->blueprint_bytes / 1e3);
    }
    bench_target(report, "voxelise_seconds", "Seconds to voxelise 1M triangles at resolution 64",
                 costs[BENCH_BODY].seconds, AT_MOST, 3);
    bench_target(report, "voxelise_holed_seconds", "The same, with 1,000 holes", costs[BENCH_HOLED_BODY].seconds,
                 AT_MOST, 3);
    bench_target(report, "field_seconds", "Seconds for a distance field of 50,000 triangles",
                 costs[BENCH_FIELD].seconds, AT_MOST, 1);
    return TC_OK;
}

static tc_status procedure(bench_report *report, tc_error *error) {
    const int steps = is_long(report) ? BENCH_TEN_MINUTES : size_for(report, 200, 2000);
    bench_procedure_cost cost;
    TC_TRY(bench_procedure(&report->block, steps, &cost, error));
    cli_add_number(report->result, "procedure_steps", steps);
    bench_target(report, "procedure_megabytes",
                 is_long(report) ? "Megabytes for a ten-minute procedure"
                                 : "Megabytes for ten minutes, scaled from a shorter run",
                 cost.bytes / 1e6, AT_MOST, 150);
    bench_target(report, "seek_seconds", "Seconds to reach its furthest step from a checkpoint", cost.seek_seconds,
                 AT_MOST, 5);
    bench_target(report, "memory_growth", "Memory at its end against two fifths of the way", cost.memory_growth,
                 AT_MOST, 1.05);
    bench_target(report, "checkpoint_share", "Time that checkpoints add to it", cost.checkpoint_share, AT_MOST, 0.03);
    return TC_OK;
}

static tc_status scoring(bench_report *report, tc_error *error) {
    bench_scoring_cost cost;
    TC_TRY(bench_scoring(&report->block, BENCH_TEN_MINUTES / size_for(report, 20, 1), is_long(report) ? 1000 : 40,
                         &cost, error));
    bench_target(report, "score_seconds", "Seconds to score a ten-minute attempt", cost.seconds, AT_MOST, 0.1);
    bench_target(report, "score_growth", "Time with ten times the steps", cost.growth, AT_MOST, 12);
    bench_target(report, "cohort_seconds",
                 is_long(report) ? "Seconds for a thousand of them" : "Seconds for a thousand of them, scaled from 40",
                 cost.cohort_seconds, AT_MOST, 60);
    return TC_OK;
}

static tc_status import(bench_report *report, tc_error *error) {
    bench_import_cost cost;
    TC_TRY(bench_import(BENCH_MILLION_ROWS / size_for(report, 50, 1), size_for(report, 1, 3), &cost, error));
    bench_target(report, "import_seconds", "Seconds to import a million rows of motion", cost.seconds, AT_MOST, 5);
    bench_target(report, "import_growth", "Time with ten times the rows", cost.growth, AT_MOST, 12);
    return TC_OK;
}

static tc_status studio(bench_report *report, tc_error *error) {
    static const char key[] = "studio_latency", label[] = "Seconds from an input to its frame, for 95% of them";
    bench_serving_cost cost;
    TC_TRY(bench_serving(&report->block, report->options->quick ? 0.3 : 4, &cost, error));
    if (isnan(cost.latency)) {
        bench_skip(report, key, label, "this build has no studio");
        return TC_OK;
    }
    bench_target(report, key, label, cost.latency, AT_MOST, 0.05);
    bench_target(report, "studio_frames", "Frames a second from the studio", cost.frames, AT_LEAST, 30);
    bench_target(report, "studio_cutting_frames", "The same, while a scalpel cuts", cost.cutting_frames, AT_LEAST, 30);
    bench_target(report, "studio_slowdown", "A step while serving against one with no frames", cost.slowdown, AT_MOST,
                 1.15);
    return TC_OK;
}

// The liver is first, so that a scan that cannot be read is refused early.
const bench_part bench_parts[] = {{"liver", liver, false},     {"block", bench_part_block, false},
                                  {"float", floats, false},    {"million", bench_part_million, true},
                                  {"xpbd", xpbd, false},       {"cutting", cutting, false},
                                  {"contact", contact, false}, {"fabrics", fabrics, false},
                                  {"shapes", shapes, false},   {"procedure", procedure, false},
                                  {"scoring", scoring, false}, {"import", import, false},
                                  {"studio", studio, false},   {NULL, NULL, false}};
