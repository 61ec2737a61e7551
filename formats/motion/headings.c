#include "formats/motion/headings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 16 };

// `joined` spellings are also known with a tool's name run into them, as in "qxa" or "leftposx". The longer come first.
static const struct {
    tc_column_role role;
    const char *joined, *apart;
} names[] = {
    {TC_ROLE_ROLL, "roll", ""},
    {TC_ROLE_PITCH, "pitch elevation", ""},
    {TC_ROLE_YAW, "yaw azimuth", ""},
    {TC_ROLE_TIME, "timestamp time", "t stamp elapsed datetime clock"},
    {TC_ROLE_QW, "qw qo", "w rw"},
    {TC_ROLE_QX, "qx", ""},
    {TC_ROLE_QY, "qy", ""},
    {TC_ROLE_QZ, "qz", ""},
    {TC_ROLE_Q0, "q0 quat0", ""},
    {TC_ROLE_Q0 + 1, "q1 quat1", ""},
    {TC_ROLE_Q0 + 2, "q2 quat2", ""},
    {TC_ROLE_Q0 + 3, "q3 quat3", ""},
    {TC_ROLE_Q0 + 4, "q4 quat4", ""},
    {TC_ROLE_QW, "w", ""},
    {TC_ROLE_X, "x", "tx px"},
    {TC_ROLE_Y, "y", "ty py"},
    {TC_ROLE_Z, "z", "tz pz"},
    {TC_ROLE_ABOUT_X, "", "rx"},
    {TC_ROLE_ABOUT_X + 1, "", "ry"},
    {TC_ROLE_ABOUT_X + 2, "", "rz"},
    {TC_ROLE_STATUS, "", "status state"},
    {TC_ROLE_VALID, "", "valid visible tracked"},
    {TC_ROLE_GRIPPER, "", "gripper"},
    {TC_ROLE_HOUR, "", "hour hours hr h hh"},
    {TC_ROLE_MINUTE, "", "minute minutes min mins"},
    {TC_ROLE_SECOND, "", "second seconds sec secs s ss"},
    {TC_ROLE_MILLISECOND, "", "millisecond milliseconds millis msec ms"},
    {TC_ROLE_MICROSECOND, "", "microsecond microseconds micros usec us"},
    {TC_ROLE_NANOSECOND, "", "nanosecond nanoseconds nanosec nsec nsecs ns"},
};

static const char *const place_words = "position pos translation trans location loc coordinate coord";
static const char *const turn_words = "orientation rotation quaternion quat rot euler angle";
static const char *const padding_words = "field header pose transform transforms0 point";
static const char *const other_vectors = "velocity vel speed acceleration accel acc force torque gyro mag linear "
                                         "angular twist error err std sd delta gaze";
static const char *const tool_headings = "tool toolname toolid instrument sensor sensorid device hand childframeid";
static const char *const counter_headings = "frame framenumber framenum frameno frameindex frameidx";

tc_column_role tc_role_named(tc_slice word) {
    for (size_t i = 0; i < TC_COUNT_OF(names); i++)
        if (tc_slice_among(word, names[i].joined) || tc_slice_among(word, names[i].apart)) return names[i].role;
    if (word.size != 3 || !strchr("rm", tolower((unsigned char)word.at[0]))) return TC_ROLE_NONE;
    const int row = word.at[1] - '0', column = word.at[2] - '0';
    const bool is_entry = row >= 0 && row < TC_MATRIX_SIDE && column >= 0 && column < TC_MATRIX_SIDE;
    return is_entry ? (tc_column_role)(TC_ROLE_MATRIX + TC_MATRIX_SIDE * row + column) : TC_ROLE_NONE;
}

typedef struct phrase {
    tc_slice words[MOST_WORDS];
    int count;
    bool is_turn, is_other;
} phrase;

static bool take_ending(tc_slice *word, const char *endings) {
    for (tc_slice rest = tc_slice_of(endings); rest.size > 0;) {
        const tc_slice ending = tc_take_word(&rest);
        if (word->size < ending.size || memcmp(word->at + word->size - ending.size, ending.at, ending.size) != 0)
            continue;
        word->size -= ending.size;
        return true;
    }
    return false;
}

// `text` is in lower case.
static phrase split_words(tc_slice text) {
    phrase result = {0};
    for (size_t at = 0, end; at < text.size && result.count < MOST_WORDS; at = end + 1) {
        for (end = at; end < text.size && (isalnum((unsigned char)text.at[end]) || text.at[end] & 0x80);) end++;
        const tc_slice word = {text.at + at, end - at};
        const bool is_turn = tc_slice_among(word, turn_words) || tc_slice_is(word, "q");
        result.is_turn |= is_turn;
        result.is_other |= tc_slice_among(word, other_vectors);
        if (word.size > 0 && !is_turn && !tc_slice_among(word, place_words) && !tc_slice_among(word, padding_words))
            result.words[result.count++] = word;
    }
    return result;
}

// One letter in front is no tool's name: "vx" and "fx" are other quantities.
static tc_column_role take_joined_role(phrase *self, tc_slice *word) {
    for (size_t i = 0; i < TC_COUNT_OF(names); i++) {
        tc_slice front = *word;
        if (take_ending(&front, names[i].joined)) {
            const bool is_turn = take_ending(&front, turn_words);
            self->is_other |=
                !is_turn && !take_ending(&front, place_words) && front.size == 1 && names[i].role <= TC_ROLE_Z;
            self->is_other |= take_ending(&(tc_slice){front.at, front.size}, other_vectors);
            self->is_turn |= is_turn;
            *word = front;
            return names[i].role;
        }
        for (tc_slice rest = tc_slice_of(names[i].joined); rest.size > 0;) {
            const tc_slice start = tc_take_word(&rest);
            if (word->size < start.size || memcmp(word->at, start.at, start.size) != 0) continue;
            *word = tc_slice_from(*word, start.size);
            self->is_other |= tc_slice_among(*word, other_vectors);
            if (take_ending(word, turn_words)) self->is_turn = true;
            take_ending(word, place_words);
            return names[i].role;
        }
    }
    return TC_ROLE_NONE;
}

// The parts of a wall clock have such short names that they must stand alone.
static tc_column_role take_role(phrase *self) {
    tc_column_role best = TC_ROLE_NONE;
    int best_word = 0;
    for (int i = 0; i < self->count; i++) {
        const tc_column_role role = tc_role_named(self->words[i]);
        if (role == TC_ROLE_NONE || (role > TC_ROLE_TIME && self->count > 1)) continue;
        if (best == TC_ROLE_NONE || role < TC_TOOL_ROLES) best = role, best_word = i;
    }
    if (best != TC_ROLE_NONE) self->words[best_word].size = 0;
    if (best == TC_ROLE_NONE && self->count == 1 && self->is_turn && self->words[0].size == 1 &&
        strchr("01234", self->words[0].at[0])) {
        self->count = 0;
        return (tc_column_role)(TC_ROLE_Q0 + self->words[0].at[0] - '0');
    }
    for (int i = self->count - 1; i >= 0 && best == TC_ROLE_NONE; i--) best = take_joined_role(self, &self->words[i]);
    return best;
}

static void take_bracketed_unit(tc_heading *heading, tc_slice *text) {
    const size_t open = strcspn(text->at, "([");
    if (open >= text->size) return;
    const tc_slice inside = tc_trim((tc_slice){text->at + open + 1, strcspn(text->at + open + 1, ")]")});
    heading->unit = tc_find_unit(inside);
    text->size = open;
}

static void join_words(const phrase *self, const char *between, char *text, size_t size) {
    text[0] = '\0';
    for (int i = 0; i < self->count; i++) {
        const size_t used = strlen(text);
        if (self->words[i].size > 0)
            snprintf(text + used, size - used, "%s%.*s", used > 0 ? between : "", TC_SHOWN(self->words[i]));
    }
}

tc_heading tc_read_heading(tc_slice text) {
    tc_heading heading = {0};
    char lower[sizeof heading.text] = "";
    text.size = text.size < sizeof lower ? text.size : sizeof lower - 1;
    memcpy(heading.text, text.at, text.size);
    for (size_t i = 0; i < text.size; i++) lower[i] = (char)tolower((unsigned char)text.at[i]);
    text = tc_slice_of(lower);
    take_bracketed_unit(&heading, &text);
    phrase self = split_words(text);
    if (!heading.unit && self.count > 1 && (heading.unit = tc_find_unit(self.words[self.count - 1]))) self.count--;
    if (heading.unit && self.count > 1 && tc_slice_is(self.words[self.count - 1], "in")) self.count--;
    join_words(&self, "", heading.tool, sizeof heading.tool);
    const tc_slice whole = tc_slice_of(heading.tool);
    heading.role = tc_slice_among(whole, tool_headings)      ? TC_ROLE_TOOL
                   : tc_slice_among(whole, counter_headings) ? TC_ROLE_COUNTER
                                                             : take_role(&self);
    // As in "xmm" or "timems".
    if (!heading.unit && self.count == 1 && self.words[0].size > 1 && (heading.unit = tc_find_unit(self.words[0])))
        self.count = 0;
    join_words(&self, "_", heading.tool, sizeof heading.tool);
    if (self.is_turn && heading.role >= TC_ROLE_X && heading.role <= TC_ROLE_Z)
        heading.role = (tc_column_role)(heading.role - TC_ROLE_X + TC_ROLE_ABOUT_X);
    if (self.is_other) heading.role = TC_ROLE_NONE;
    return heading;
}
