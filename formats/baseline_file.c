#include "formats/baseline_file.h"

#include <stdlib.h>
#include <string.h>

#include "built_in_baseline.h"
#include "formats/draft.h"
#include "formats/file.h"
#include "formats/shipped.h"

enum { FORMAT = 1, LARGEST_FILE = 16 << 20 };

const char *tc_baseline_path(char path[PATH_MAX]) {
    char folder[PATH_MAX];
    if (tc_find_shipped_folder(folder, NULL) != TC_OK ||
        snprintf(path, PATH_MAX, "%s/baseline.json", folder) >= PATH_MAX)
        return "the shipped baseline.json";
    return path;
}

static tc_status check_rows(const cJSON *rows, tc_error *error) {
    int number = 1;
    for (const cJSON *row = rows->child; row; row = row->next, number++)
        if (!cJSON_IsString(cJSON_GetObjectItemCaseSensitive(row, "benchmark")) ||
            !cJSON_IsNumber(cJSON_GetObjectItemCaseSensitive(row, "resolution")) ||
            !cJSON_IsString(cJSON_GetObjectItemCaseSensitive(row, "phase")))
            return TC_REFUSE(error, "row %d needs a benchmark, a resolution and a phase", number);
    return TC_OK;
}

static tc_status take_rows(cJSON *whole, cJSON **rows, tc_error *error) {
    const cJSON *format = cJSON_GetObjectItemCaseSensitive(whole, "baseline_format");
    if (cJSON_GetNumberValue(format) > FORMAT)
        return TC_REFUSE(error, "it is a baseline of format %g, from a newer Trocar: this one reads format %d",
                         format->valuedouble, FORMAT);
    cJSON *list = cJSON_GetObjectItemCaseSensitive(whole, "phases");
    if (cJSON_GetNumberValue(format) != FORMAT || !cJSON_IsArray(list))
        return TC_REFUSE(error, "it is not a baseline, which has \"baseline_format\" and a list of \"phases\"");
    TC_TRY(check_rows(list, error));
    *rows = cJSON_DetachItemViaPointer(whole, list);
    return TC_OK;
}

static tc_status parse(const char *text, cJSON **rows, tc_error *error) {
    const char *end = text;
    cJSON *whole = cJSON_ParseWithOpts(text, &end, true);
    if (!whole) {
        int line = 1;
        for (; text < end; text++) line += *text == '\n';
        return TC_REFUSE(error, "it is not a baseline, or is damaged: line %d is not JSON", line);
    }
    const tc_status status = take_rows(whole, rows, error);
    cJSON_Delete(whole);
    return status;
}

tc_status tc_read_baseline(const char *path, cJSON **rows, tc_error *error) {
    if (!path) return parse(BASELINE_TEXT, rows, error);
    tc_file file;
    tc_status status = tc_read_file(path, LARGEST_FILE, &file, error);
    if (status == TC_OK) {
        status = parse(file.bytes, rows, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    free(file.block);
    return status;
}

static tc_status print_rows(FILE *stream, const cJSON *rows, tc_error *error) {
    fprintf(stream, "{\n  \"baseline_format\": %d,\n  \"phases\": [\n", FORMAT);
    for (const cJSON *row = rows->child; row; row = row->next) {
        char *text = cJSON_PrintUnformatted(row);
        if (!text) return TC_NO_MEMORY(error);
        fprintf(stream, "    %s%s\n", text, row->next ? "," : "");
        cJSON_free(text);
    }
    fputs("  ]\n}\n", stream);
    return TC_OK;
}

tc_status tc_write_baseline(const char *path, const cJSON *rows, tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, true, error));
    return tc_draft_close(&draft, print_rows(draft.stream, rows, error), error);
}
