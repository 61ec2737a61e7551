#include "analysis/reports/paths.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "formats/draft.h"
#include "formats/paths.h"

enum { LONGEST_PART = 48 };

static bool is_database(const char *path) {
    static const char signature[] = "SQLite format 3";
    char start[sizeof signature];
    FILE *stream = fopen(path, "rbe");
    if (!stream) return false;
    const bool is_whole = fread(start, sizeof start, 1, stream) == 1;
    fclose(stream);
    return is_whole && memcmp(start, signature, sizeof start) == 0;
}

tc_status tc_check_page_path(const char *path, bool overwrite, tc_error *error) {
    if (!tc_has_extension(path, ".html") && !tc_has_extension(path, ".htm"))
        return TC_REFUSE(error, "%s: a page's name must end in .html", path);
    TC_TRY(tc_check_draft(path, true, error));
    if (is_database(path))
        return TC_REFUSE(error, "%s: it is a recording or a database, so a page does not replace it", path);
    return tc_check_draft(path, overwrite, error);
}

// Adds the letters and digits of the text, with a hyphen for each stretch of anything else.
static void append_part(tc_page_name *name, const char *text, size_t size) {
    size_t length = strlen(name->text);
    const size_t end = length + LONGEST_PART;
    bool is_apart = true;
    for (size_t i = 0; i < size && length < end; i++) {
        const bool is_kept = isalnum((unsigned char)text[i]);
        if (is_kept && is_apart && length > 0) name->text[length++] = '-';
        if (is_kept) name->text[length++] = (char)tolower((unsigned char)text[i]);
        is_apart = !is_kept;
    }
    name->text[length] = '\0';
}

static const char *last_parts(const char *path, int count) {
    const char *start = path + strlen(path);
    while (start > path && (start[-1] != '/' || --count > 0)) start--;
    return start;
}

static tc_page_name stem_of(const tc_result *result) {
    // Where nobody is named, a file's folder may tell whose it is.
    const char *title = last_parts(result->title, result->trainee[0] ? 1 : 2), *dot = strrchr(title, '.');
    tc_page_name trainee = {""}, file = {""};
    append_part(&trainee, result->trainee, strlen(result->trainee));
    append_part(&file, title, dot ? (size_t)(dot - title) : strlen(title));
    if (!file.text[0]) append_part(&file, "attempt", strlen("attempt"));
    if (strstr(file.text, trainee.text)) return file;
    append_part(&trainee, file.text, strlen(file.text));
    return trainee;
}

// No stem has an underscore, so a numbered name cannot be another's plain one.
static tc_page_name numbered(const tc_page_name *stem, int number) {
    tc_page_name name;
    if (number == 1)
        snprintf(name.text, sizeof name.text, "%.100s.html", stem->text);
    else
        snprintf(name.text, sizeof name.text, "%.100s_%d.html", stem->text, number);
    return name;
}

tc_status tc_name_debriefs(const tc_cohort *cohort, const char *taken, tc_page_name **names, tc_error *error) {
    const int count = cohort->results.count;
    tc_page_name *list = *names = calloc((size_t)count + 1, sizeof *list);
    if (!list) return TC_NO_MEMORY(error);
    for (int i = 0; i < count; i++) list[i] = stem_of(&cohort->results.items[i]);
    // From the back, since each is compared with the stems before it.
    for (int i = count - 1; i >= 0; i--) {
        int number = 1;
        for (int earlier = 0; earlier < i; earlier++) number += strcmp(list[earlier].text, list[i].text) == 0;
        if (strcasecmp(numbered(&list[i], number).text, taken) == 0) number = 0;
        list[i] = numbered(&list[i], number);
    }
    return TC_OK;
}

// With a slash at its end.
static tc_status resolve(const char *folder, char resolved[PATH_MAX + 1], tc_error *error) {
    if (!realpath(folder, resolved)) return TC_FAIL(error, TC_IO_FAILED, "%s: %s", folder, strerror(errno));
    const size_t length = strlen(resolved);
    if (length > 1) memcpy(resolved + length, "/", sizeof "/");
    return TC_OK;
}

tc_status tc_link_folder(const char *page, const char *folder, char url[PATH_MAX], tc_error *error) {
    char copy[PATH_MAX], from[PATH_MAX + 1], to[PATH_MAX + 1];
    snprintf(copy, sizeof copy, "%s", page);
    TC_TRY(resolve(dirname(copy), from, error));
    TC_TRY(resolve(folder, to, error));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    const int room = PATH_MAX - (int)sizeof "%FF";
    int length = 0;
    url[0] = '\0';
    for (const char *at = from + shared; *at && length < room; at++)
        if (*at == '/') length += sprintf(url + length, "../");
    for (const unsigned char *at = (unsigned char *)to + shared; *at && length < room; at++)
        length += sprintf(url + length, isalnum(*at) || strchr("/-_.", *at) ? "%c" : "%%%02X", *at);
    return length < room ? TC_OK : TC_REFUSE(error, "%s: the path is too long to link to", folder);
}
