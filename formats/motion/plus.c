#include "formats/motion/plus.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/motion/attitudes.h"
#include "formats/motion/units.h"

// The keys of one frame, which come in any order.
typedef struct frame_keys {
    int64_t number, line, time_line;
    tc_stamp time;
    uint64_t posed, invalid; // A bit for each tool.
} frame_keys;

typedef struct reading {
    const tc_motion_file_def *def;
    tc_tracking *tracking;
    const tc_named_unit *length_unit, *time_unit;
    frame_keys frame;
    tc_motion_sample samples[TC_MAX_MOTION_TOOLS];
} reading;

static tc_status find_tool(tc_tracking *tracking, tc_slice name, int *index, tc_error *error) {
    *index = tc_find_tracked_tool(tracking, name);
    if (*index >= 0) return TC_OK;
    TC_TRY(tc_add_tracked_tool(tracking, name, index, error));
    tc_tracked_tool *tool = &tracking->tools[*index];
    tool->has_rotation = true;
    tc_slice from = name;
    for (size_t at = 1; at + 2 < name.size && !tool->space[0]; at++) {
        if (strncmp(name.at + at, "To", 2) != 0 || !isupper((unsigned char)name.at[at + 2])) continue;
        from.size = at;
        memcpy(tool->space, name.at + at + 2, name.size - at - 2);
    }
    tool->is_held = !tc_slice_starts(from, "Reference") && !tc_slice_ends(from, "Reference") &&
                    !tc_slice_among(from, "Ref Tracker Image Transducer TransducerOrigin Phantom Patient Ras Table");
    return TC_OK;
}

// A matrix that is no pose, such as a calibration that mirrors an image, counts as lost.
static tc_status read_transform(reading *self, int tool, tc_slice text, tc_error *error) {
    double matrix[16];
    bool is_whole = true;
    for (int i = 0; i < 16; i++) {
        const tc_slice word = tc_take_word(&text);
        tc_decimal number;
        const bool is_number = tc_scan_decimal(word, &number);
        if (word.size == 0) return TC_REFUSE(error, "a transform has %d numbers, and needs 16", i);
        if (!is_number && !tc_is_no_value(word)) return TC_REFUSE(error, "'%.*s' is not a number", TC_SHOWN(word));
        matrix[i] = tc_decimal_value(&number);
        is_whole &= is_number && matrix[i] > -1e20 && matrix[i] < 1e20;
    }
    if (tc_take_word(&text).size > 0) return TC_REFUSE(error, "a transform has more than 16 numbers");
    tc_motion_sample *sample = &self->samples[tool];
    double turn[9];
    for (int i = 0; i < 9; i++) turn[i] = matrix[i + i / 3];
    for (int axis = 0; axis < 3; axis++) sample->position[axis] = matrix[4 * axis + 3] * self->length_unit->size;
    if (is_whole && tc_attitude_of_matrix(turn, sample->attitude)) self->frame.posed |= UINT64_C(1) << tool;
    return TC_OK;
}

static tc_status read_key(reading *self, tc_slice key, tc_slice value, int64_t line, tc_error *error) {
    const bool is_status = tc_slice_ends(key, "TransformStatus");
    if (is_status || tc_slice_ends(key, "Transform")) {
        int tool;
        key.size -= strlen(is_status ? "TransformStatus" : "Transform");
        TC_TRY(find_tool(self->tracking, key, &tool, error));
        if (!is_status) return read_transform(self, tool, value, error);
        self->frame.invalid |= (uint64_t)!tc_slice_is(value, "OK") << tool;
    } else if (tc_slice_is(key, "Timestamp") && self->def->rate == 0) {
        tc_decimal number;
        if (!tc_scan_decimal(value, &number) ||
            !tc_stamp_of(&number, (int64_t)self->time_unit->size, &self->frame.time))
            return TC_REFUSE(error, "'%.*s' is not a time", TC_SHOWN(value));
        self->frame.time_line = line;
    }
    return TC_OK;
}

static tc_status add_frame(reading *self, tc_error *error) {
    const frame_keys *frame = &self->frame;
    if (self->def->rate == 0 && frame->time_line == 0)
        return TC_REFUSE(error, "frame %" PRId64 " has no Timestamp: give --rate", frame->number);
    TC_TRY(tc_begin_frame(self->tracking, frame->time_line > 0 ? frame->time : frame->number,
                          frame->time_line > 0 ? frame->time_line : frame->line, error));
    for (int tool = 0; tool < self->tracking->tool_count; tool++) {
        const bool is_seen = (frame->posed & ~frame->invalid) >> tool & 1;
        TC_TRY(tc_add_motion_sample(self->tracking, tool, is_seen ? &self->samples[tool] : NULL, error));
    }
    return TC_OK;
}

static tc_status end_frame(reading *self, tc_error *error) {
    const frame_keys *frame = &self->frame;
    if (frame->line == 0) return TC_OK;
    return tc_blame_line(add_frame(self, error), frame->time_line > 0 ? frame->time_line : frame->line, error);
}

// `key` is what follows "Seq_Frame".
static tc_status read_frame_line(reading *self, tc_slice key, tc_slice value, int64_t line, tc_error *error) {
    tc_decimal digits;
    if (!tc_scan_decimal(tc_take_until(&key, '_'), &digits) || digits.exponent != 0 || digits.digits > INT32_MAX)
        return TC_OK;
    const int64_t number = (int64_t)digits.digits;
    if (number < self->frame.number)
        return tc_blame_line(
            TC_REFUSE(error, "frame %" PRId64 " comes after frame %" PRId64, number, self->frame.number), line, error);
    if (number > self->frame.number) {
        TC_TRY(end_frame(self, error));
        self->frame = (frame_keys){.number = number, .line = line};
    }
    return tc_blame_line(read_key(self, key, value, line, error), line, error);
}

// A calibration is the same in every frame.
static void release_constants(tc_tracking *tracking) {
    for (tc_tracked_tool *tool = tracking->tools; tool < tracking->tools + tracking->tool_count; tool++) {
        bool moves = false;
        TC_EACH(const tc_motion_sample, sample, tool->samples) moves |= !tc_is_same_sample(sample, tool->samples.items);
        tool->is_held &= moves;
    }
}

static tc_status read_header(reading *self, tc_lines *lines, tc_error *error) {
    const bool is_nrrd = tc_slice_starts(lines->rest, "NRRD");
    for (tc_slice line; tc_take_line(lines, &line);) {
        if (is_nrrd && line.size == 0) return end_frame(self, error);
        if (line.size > TC_LONGEST_LINE || memchr(line.at, 0, line.size))
            return tc_blame_line(TC_REFUSE(error, "it is not text in UTF-8"), lines->number, error);
        tc_slice key = tc_take_until(&line, '=');
        if (tc_slice_is(key, "ElementDataFile")) return end_frame(self, error);
        if (tc_slice_ends(key, ":")) key = tc_trim((tc_slice){key.at, key.size - 1});
        if (!tc_slice_starts(key, "Seq_Frame") || lines->is_unended) continue;
        TC_TRY(read_frame_line(self, tc_slice_from(key, strlen("Seq_Frame")), tc_trim(line), lines->number, error));
    }
    // With no end to the header, the last frame may lack its time, or the status that says it is invalid.
    if (self->frame.line == 0 || (!lines->is_unended && (self->frame.time_line > 0 || self->def->rate > 0)))
        return end_frame(self, error);
    return tc_tracking_warn(self->tracking, error, "line %" PRId64 ": the last frame is cut short, and was left out",
                            self->frame.line);
}

tc_status tc_read_plus(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    if (def->columns) return TC_REFUSE(error, "a PLUS sequence has no columns to map: leave out --columns");
    reading self = {.def = def, .tracking = tracking, .frame = {.number = -1}};
    TC_TRY(tc_choose_unit(def->units ? def->units : "mm", TC_OF_LENGTH, &self.length_unit, error));
    TC_TRY(tc_choose_unit(def->time_unit ? def->time_unit : "s", TC_OF_TIME, &self.time_unit, error));
    tc_lines lines = {.rest = text};
    TC_TRY(read_header(&self, &lines, error));
    if (tracking->tool_count == 0 || tracking->times.count == 0)
        return tc_blame_line(TC_REFUSE(error, "the trial is empty: it has no frame with a transform"),
                             tc_max(lines.number, 1), error);
    release_constants(tracking);
    return def->rate > 0 ? tc_time_by_rate(tracking, def->rate, error) : TC_OK;
}
