// The rows that say what a scenario noted, and what happened in its world.
#include "recorder/writer.h"

tc_status tc_write_parameter(tc_writer *writer, const char *name, tc_cell value, tc_error *error) {
    return tc_write_row(writer, TC_TABLE_PARAMETERS,
                        &(tc_row){{tc_integer_cell(tc_writer_sim(writer)->steps), tc_text_cell(name), value}}, error);
}

tc_status tc_write_measure(tc_writer *writer, const char *name, double value, tc_error *error) {
    return tc_write_row(
        writer, TC_TABLE_MEASURES,
        &(tc_row){{tc_integer_cell(tc_writer_sim(writer)->steps), tc_text_cell(name), tc_real_cell(value)}}, error);
}

tc_status tc_write_event(tc_writer *writer, const char *kind, int32_t body, const char *text, tc_error *error) {
    const tc_row row = {{tc_integer_cell(tc_writer_sim(writer)->steps), tc_text_cell(kind),
                         body < 0 ? tc_text_cell(NULL) : tc_integer_cell(body), tc_text_cell(text)}};
    return tc_write_row(writer, TC_TABLE_EVENTS, &row, error);
}

tc_status tc_write_stroke(tc_writer *writer, int number, const tc_stroke *stroke, tc_error *error) {
    const int64_t fields[] = {tc_writer_sim(writer)->steps,
                              number,
                              stroke->first_step,
                              stroke->tool,
                              stroke->body,
                              stroke->length,
                              stroke->depth,
                              stroke->area};
    const tc_xyz places[] = {stroke->start, stroke->end, stroke->centre};
    tc_row row;
    for (size_t i = 0; i < TC_COUNT_OF(fields); i++) row.cells[i] = tc_integer_cell(fields[i]);
    for (size_t i = 0; i < 9; i++) row.cells[TC_COUNT_OF(fields) + i] = tc_integer_cell(places[i / 3].e[i % 3]);
    TC_TRY(tc_write_row(writer, TC_TABLE_STROKES, &row, error));
    const tc_body *body = tc_writer_sim(writer)->bodies[stroke->body];
    for (int32_t region = 0; region < body->regions.count; region++) {
        row.cells[2] = tc_integer_cell(region);
        row.cells[3] = tc_text_cell(body->regions.items[region].name);
        row.cells[4] = tc_integer_cell(stroke->region_area[region]);
        if (stroke->region_area[region] > 0) TC_TRY(tc_write_row(writer, TC_TABLE_STROKE_REGIONS, &row, error));
    }
    return TC_OK;
}

tc_status tc_write_cut(tc_writer *writer, int32_t body, const tc_cutting_edge *cut, tc_error *error) {
    tc_row row = {{tc_integer_cell(tc_writer_sim(writer)->steps), tc_integer_cell(cut->tool), tc_integer_cell(body),
                   tc_integer_cell(cut->surface_ends), tc_integer_cell((int64_t)cut->regions)}};
    for (int i = 0; i < 6; i++) row.cells[5 + i] = tc_integer_cell(cut->ends[i / 3].e[i % 3]);
    return tc_write_row(writer, TC_TABLE_CUTS, &row, error);
}

tc_status tc_write_tension(tc_writer *writer, int32_t stitch, int64_t tension, tc_error *error) {
    const tc_row row = {
        {tc_integer_cell(tc_writer_sim(writer)->steps), tc_integer_cell(stitch), tc_integer_cell(tension)}};
    return tc_write_row(writer, TC_TABLE_TENSIONS, &row, error);
}
