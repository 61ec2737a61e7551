// Matches the rows of a table of labels with recordings.
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "analysis/grades/roster.h"
#include "engine/hash.h"
#include "formats/label_file.h"
#include "recorder/utf8.h"

enum { SEVERAL = INT32_MAX - 1, MOST_WARNINGS = 10 };

typedef struct matcher {
    tc_cohort *cohort;
    const char *table;
    tc_map result_of_ending;
    int64_t *lines; // That named each result, or 0.
    int64_t unmatched;
} matcher;

// The table may have been typed on another system.
static void make_plain(const char *path, char plain[PATH_MAX]) {
    snprintf(plain, PATH_MAX, "%s", path);
    for (char *letter = plain; *letter; letter++)
        *letter = (char)(*letter == '\\' ? '/' : tolower((unsigned char)*letter));
    char *dot = strrchr(plain, '.');
    if (dot && strcmp(dot, ".trocar") == 0) *dot = '\0';
}

static tc_status add_endings(matcher *self, const char *path, int32_t index, tc_error *error) {
    char plain[PATH_MAX];
    make_plain(path, plain);
    for (const char *ending = plain; *ending; ending++) {
        if (ending > plain && ending[-1] != '/') continue;
        const uint64_t key = tc_hash_text(0, ending);
        const int32_t known = tc_map_find(&self->result_of_ending, key);
        TC_TRY(tc_map_set(&self->result_of_ending, key, known < 0 || known == index ? index : SEVERAL, error));
    }
    return TC_OK;
}

static bool is_text(const char *text) { return tc_is_utf8(text, strlen(text)); }

static tc_status check_encoding(const tc_label_row *row, tc_error *error) {
    bool is_sound = is_text(row->file) && is_text(row->trainee) && is_text(row->attempt);
    for (int i = 0; i < row->rating_count; i++) is_sound &= is_text(row->rating_names[i]) && is_text(row->ratings[i]);
    return is_sound ? TC_OK : TC_REFUSE(error, "it is not text in UTF-8: save the table as CSV in UTF-8");
}

static tc_status apply_row(void *context, const tc_label_row *row, tc_error *error) {
    matcher *self = context;
    TC_TRY(check_encoding(row, error));
    char plain[PATH_MAX];
    make_plain(row->file, plain);
    const int32_t index = tc_map_find(&self->result_of_ending, tc_hash_text(0, plain + 2 * !strncmp(plain, "./", 2)));
    if (index == SEVERAL) return TC_REFUSE(error, "'%s' could be several recordings: give its folder too", row->file);
    // One recording by itself is usually just one row of its class's table.
    if (index < 0 && (self->cohort->results.count == 1 || ++self->unmatched > MOST_WARNINGS)) return TC_OK;
    if (index < 0)
        return tc_warn_of_cohort(self->cohort, error, "%s: line %" PRId64 ": '%s' is none of these recordings",
                                 self->table, row->line, row->file);
    tc_result *result = &self->cohort->results.items[index];
    if (self->lines[index] > 0)
        return TC_REFUSE(error, "line %" PRId64 " has already named %s", self->lines[index], result->path);
    self->lines[index] = row->line;
    if (!result->trainee[0]) snprintf(result->trainee, sizeof result->trainee, "%s", row->trainee);
    if (!result->attempt[0]) snprintf(result->attempt, sizeof result->attempt, "%s", row->attempt);
    for (int i = 0; i < row->rating_count; i++)
        TC_TRY(tc_add_rating(result, row->rating_names[i], row->ratings[i], error));
    return TC_OK;
}

static tc_status match(matcher *self, tc_error *error) {
    tc_cohort *cohort = self->cohort;
    for (int32_t i = 0; i < cohort->results.count; i++) {
        char whole[PATH_MAX];
        TC_TRY(add_endings(self, cohort->results.items[i].path, i, error));
        if (realpath(cohort->results.items[i].path, whole)) TC_TRY(add_endings(self, whole, i, error));
    }
    TC_TRY(tc_read_labels(self->table, apply_row, self, error));
    if (self->unmatched > MOST_WARNINGS)
        TC_TRY(tc_warn_of_cohort(cohort, error, "%s: nor are %" PRId64 " more rows", self->table,
                                 self->unmatched - MOST_WARNINGS));
    for (int32_t i = 0; i < cohort->results.count; i++)
        if (self->lines[i] == 0)
            TC_TRY(tc_warn_of_cohort(cohort, error, "%s: it has no row for %s", self->table,
                                     cohort->results.items[i].path));
    return TC_OK;
}

tc_status tc_apply_labels(const char *path, tc_cohort *cohort, tc_error *error) {
    matcher self = {cohort, path, .lines = calloc((size_t)cohort->results.count + 1, sizeof *self.lines)};
    const tc_status status = self.lines ? match(&self, error) : TC_NO_MEMORY(error);
    tc_map_free(&self.result_of_ending);
    free(self.lines);
    return status;
}
