// The first run's tissue, coloured by how far it is from the second's.
#include "api/diff/diff.h"
#include "api/trails.h"

enum { MILLIMETRES = 1000 };

// A node beyond a cut, or that the other run lacks, has the mean of the others of a voxel that it is in.
static void fill_gaps(const tc_body *body, const double *metres, tc_field *field) {
    TC_EACH(const tc_copy, copy, body->topology.copies) {
        double sum = 0;
        int count = 0;
        for (int corner = 0; copy->real && corner < 8; corner++)
            if (metres[copy->node[corner]] >= 0) sum += metres[copy->node[corner]], count++;
        for (int corner = 0; count > 0 && corner < 8; corner++) {
            const int32_t node = copy->node[corner];
            field->of_node[node] = (float)(MILLIMETRES * (metres[node] >= 0 ? metres[node] : sum / count));
            field->peak = tc_most(field->of_node[node], field->peak);
        }
    }
}

tc_status tc_measure_distance_field(void *second, const tc_sim *sim, const tc_body *body, tc_field *field,
                                    tc_error *error) {
    const size_t count = (size_t)body->topology.nodes.count + 1;
    double *metres = calloc(count, sizeof *metres);
    *field = (tc_field){.of_node = calloc(count, sizeof *field->of_node)};
    const bool has_room = metres && field->of_node;
    if (has_room) {
        tc_measure_nodes(sim, body, second, metres);
        fill_gaps(body, metres, field);
    }
    free(metres);
    return has_room ? TC_OK : TC_NO_MEMORY(error);
}

tc_status tc_draw_distance(const tc_diff_def *def, const tc_sim *first, const tc_sim *second, tc_error *error) {
    tc_reader *reader;
    TC_TRY(tc_reader_open(def->recordings[0], &reader, error));
    tc_renderer renderer = {0};
    tc_status status = tc_retrace_links(reader, first->steps, &renderer, error);
    tc_reader_close(reader);
    renderer.own_field = (tc_own_field){TC_DISTANCE_TITLE, tc_measure_distance_field, (void *)second};
    tc_view view = def->view;
    for (int end = 0; end < 2; end++) view.range[end] *= MILLIMETRES;
    if (status == TC_OK) status = tc_draw_to_png(&renderer, first, &view, NULL, def->picture, error);
    tc_renderer_free(&renderer);
    return status;
}
