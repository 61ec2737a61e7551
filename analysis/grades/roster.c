#include "analysis/grades/roster.h"

#include <errno.h>
#include <fts.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/label_file.h"
#include "formats/paths.h"

enum { MOST_RECORDINGS = 100000 };

static tc_status add_result(tc_cohort *cohort, const char *path, const char *title, tc_error *error) {
    if (cohort->results.count == MOST_RECORDINGS)
        return TC_REFUSE(error, "a cohort may have %d recordings", MOST_RECORDINGS);
    TC_APPEND(cohort->results, error, (tc_result){0});
    tc_result *result = &cohort->results.items[cohort->results.count - 1];
    snprintf(result->title, sizeof result->title, "%s", title);
    result->path = strdup(path);
    return result->path ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status add_entry(tc_cohort *cohort, FTS *walk, FTSENT *entry, const char *folder, tc_error *error) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return TC_OK;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return tc_warn_of_cohort(cohort, error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    const char *within = entry->fts_path + strnlen(entry->fts_path, strlen(folder));
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || !tc_has_extension(entry->fts_name, ".trocar"))
        return TC_OK;
    return add_result(cohort, entry->fts_path, within + strspn(within, "/"), error);
}

static tc_status add_folder(tc_cohort *cohort, char *folder, tc_error *error) {
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk) return TC_REFUSE(error, "%s: %s", folder, strerror(errno));
    const int32_t before = cohort->results.count;
    tc_status status = TC_OK;
    for (FTSENT *entry; status == TC_OK && (entry = fts_read(walk));)
        status = add_entry(cohort, walk, entry, folder, error);
    fts_close(walk);
    cohort->has_folder = true;
    if (status != TC_OK || cohort->results.count > before) return status;
    return TC_REFUSE(error, "%s: this folder has no recording: their names end in .trocar", folder);
}

// A file that is reached twice, as by its folder and by name, is one attempt.
static tc_status drop_repeats(tc_cohort *cohort, tc_map *seen, tc_error *error) {
    for (int32_t i = 0; i < cohort->results.count;) {
        tc_result *result = &cohort->results.items[i];
        struct stat file = {0};
        const bool exists = stat(result->path, &file) == 0;
        const uint64_t identity = file.st_ino ^ (uint64_t)file.st_dev << 44;
        if (exists && tc_map_find(seen, identity) >= 0) {
            free(result->path);
            *result = cohort->results.items[--cohort->results.count];
        } else {
            TC_TRY(tc_map_set(seen, identity, i++, error));
        }
    }
    return TC_OK;
}

tc_status tc_list_recordings(const tc_cohort_def *def, tc_cohort *cohort, tc_error *error) {
    for (char *const *path = def->paths; path < def->paths + def->path_count; path++) {
        const char *title = def->path_count > 1 ? *path : tc_file_name(*path);
        TC_TRY(tc_is_folder(*path) ? add_folder(cohort, *path, error) : add_result(cohort, *path, title, error));
    }
    tc_map seen = {0};
    const tc_status status = drop_repeats(cohort, &seen, error);
    tc_map_free(&seen);
    return status;
}

static int compare_results(const void *a, const void *b) {
    const tc_result *first = a, *second = b;
    int order = strverscmp(first->trainee, second->trainee);
    if (order == 0) order = strverscmp(first->attempt, second->attempt);
    if (order == 0) order = strcmp(first->provenance.created, second->provenance.created);
    return order != 0 ? order : strverscmp(first->path, second->path);
}

void tc_sort_cohort(tc_cohort *cohort) { TC_SORT(cohort->results, compare_results); }

tc_status tc_add_rating(tc_result *result, const char *name, const char *text, tc_error *error) {
    TC_EACH(const tc_rating, rating, result->ratings)
        if (strcasecmp(rating->name, name) == 0) return TC_OK;
    if (result->ratings.count == TC_MAX_RATINGS)
        return TC_REFUSE(error, "an attempt may have %d ratings", TC_MAX_RATINGS);
    tc_rating rating;
    snprintf(rating.name, sizeof rating.name, "%s", name);
    snprintf(rating.text, sizeof rating.text, "%s", text);
    TC_APPEND(result->ratings, error, rating);
    return TC_OK;
}

double tc_rating_value(const tc_rating *rating) {
    char text[TC_LABEL_SIZE], *end;
    memcpy(text, rating->text, sizeof text);
    char *comma = strchr(text, ',');
    // With three digits after it, a comma may part the thousands.
    if (comma && strlen(comma) != 4) *comma = '.';
    const double value = strtod(text, &end);
    return end != text && *end == '\0' && !strpbrk(text, "xX") && isfinite(value) ? value : NAN;
}

tc_status tc_warn_of_cohort(tc_cohort *cohort, tc_error *error, const char *format, ...) {
    tc_error warning = {0};
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    TC_APPEND(cohort->warnings, error, warning);
    return TC_OK;
}
