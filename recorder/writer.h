// Writes a recording. Until the first step it is kept in memory, so a scenario that fails while it is being set up
// leaves no file and replaces none. After any failure to write, every call fails: the file has no gaps.
#pragma once

#include "recorder/schema.h"

// A checkpoint costs about what a few dozen substeps do, so a world that mostly sleeps gets fewer.
enum { TC_CHECKPOINT_STEPS = 200, TC_CHECKPOINT_SUBSTEPS = 4096 };

typedef struct tc_writer tc_writer;

typedef struct tc_writer_def {
    const char *path;
    bool overwrite;
    const char *scenario_name, *source; // May be NULL.
    int64_t seed;
    int64_t checkpoint_every; // In steps: 0 to choose, or negative for none.
    const char *parent;       // A recording whose steps the world has taken so far, or NULL. They are copied from it.
} tc_writer_def;

// The writer reads the world, which must outlive it.
tc_status tc_writer_open(const tc_writer_def *def, const tc_sim *sim, tc_writer **result, tc_error *error);
// Without tc_writer_finish, it leaves an unfinished recording.
void tc_writer_close(tc_writer *writer);

// After the world has applied the command.
tc_status tc_write_command(tc_writer *writer, const tc_command *command, tc_error *error);
// The wall time of the next step. From then on, every step has a row in the clock.
void tc_writer_time_step(tc_writer *writer, int64_t nanoseconds);
// After each step, and before that step's events.
tc_status tc_write_step(tc_writer *writer, tc_error *error);
// Stepping commits as it goes. This is for a pause.
tc_status tc_writer_commit(tc_writer *writer, tc_error *error);

// Writes the end marker, and leaves one file that stands alone. A world that failed within a step is not saved.
tc_status tc_writer_finish(tc_writer *writer, const char *outcome, bool is_between_steps, tc_error *error);

// entries.c
tc_status tc_write_parameter(tc_writer *writer, const char *name, tc_cell value, tc_error *error);
tc_status tc_write_measure(tc_writer *writer, const char *name, double value, tc_error *error);
// `body` is -1 for none.
tc_status tc_write_event(tc_writer *writer, const char *kind, int32_t body, const char *text, tc_error *error);
// Strokes are numbered from 1.
tc_status tc_write_stroke(tc_writer *writer, int number, const tc_stroke *stroke, tc_error *error);
tc_status tc_write_cut(tc_writer *writer, int32_t body, const tc_cutting_edge *cut, tc_error *error);
tc_status tc_write_tension(tc_writer *writer, int32_t stitch, int64_t tension, tc_error *error);

// For entries.c. The row joins the hash chain.
tc_status tc_write_row(tc_writer *writer, tc_table table, const tc_row *row, tc_error *error);
const tc_sim *tc_writer_sim(const tc_writer *writer);
