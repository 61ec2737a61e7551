#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "recorder/json/json.h"
#include "recorder/loader.h"

// The parser goes over a string again for each chunk that it spans, so a big mesh needs big chunks.
enum { CHUNK_SIZE = 1 << 21, LONGEST_NUMBER = 400 };

// How many objects and lists are open.
typedef enum depth { OUTSIDE, IN_RECORDING, IN_TABLE, IN_ROW, IN_BYTES } depth;

typedef struct reading {
    tc_loader loader;
    depth depth;
    char key[TC_NAME_SIZE], hash[TC_NAME_SIZE];
    bool is_marked;
    int format;
    int64_t line;
    tc_status status;
    tc_error *error;
} reading;

static tc_status refuse_shape(const reading *self) {
    if (self->depth <= IN_RECORDING)
        return TC_FAIL(self->error, TC_DAMAGED, "it is not a recording as 'trocar export' writes one");
    return TC_FAIL(self->error, TC_DAMAGED, "'%s' must be a list of rows, each an object of plain values",
                   tc_tables[self->loader.table].name);
}

static tc_status take_heading(reading *self, tc_cell cell) {
    if (strcmp(self->key, "format") == 0 && cell.type == TC_CELL_INTEGER && cell.integer >= 1) {
        if (cell.integer > TC_FORMAT_VERSION)
            return TC_FAIL(self->error, TC_DAMAGED,
                           "the recording is in format %" PRId64
                           ", and this release reads formats 1 to %d: use a newer Trocar",
                           cell.integer, TC_FORMAT_VERSION);
        self->format = (int)cell.integer;
        return TC_OK;
    }
    if (cell.type != TC_CELL_TEXT) return refuse_shape(self);
    char text[TC_NAME_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)tc_min((int64_t)cell.size, TC_NAME_SIZE - 1), cell.bytes);
    if (strcmp(self->key, "hash") == 0)
        memcpy(self->hash, text, sizeof text);
    else if (strcmp(self->key, "kind") == 0 && strcmp(text, TC_JSON_MARK) == 0)
        self->is_marked = true;
    else
        return refuse_shape(self);
    return TC_OK;
}

static tc_status take_bytes(reading *self, tc_cell coded) {
    const bool is_text = strcmp(self->key, TC_JSON_FOREIGN_TEXT) == 0;
    if (coded.type != TC_CELL_TEXT || !(is_text || strcmp(self->key, TC_JSON_BLOB) == 0)) return refuse_shape(self);
    char *text = strndup(coded.bytes, coded.size), *bytes = malloc(coded.size + 1);
    const int size = text && bytes ? b64_pton(text, (unsigned char *)bytes, coded.size + 1) : 0;
    const tc_cell cell = {.type = is_text ? TC_CELL_TEXT : TC_CELL_BLOB, .bytes = bytes, .size = (size_t)size};
    const tc_status status = !text || !bytes ? TC_NO_MEMORY(self->error)
                             : size < 0      ? TC_FAIL(self->error, TC_DAMAGED, "a value is not base64")
                                             : tc_load_cell(&self->loader, cell, self->error);
    free(text);
    free(bytes);
    return status;
}

static int go_on(reading *self, tc_status status) {
    self->status = status;
    return status == TC_OK;
}

static int take(reading *self, tc_cell cell) {
    if (self->depth == IN_RECORDING) return go_on(self, take_heading(self, cell));
    if (self->depth == IN_BYTES) return go_on(self, take_bytes(self, cell));
    return go_on(self, self->depth == IN_ROW ? tc_load_cell(&self->loader, cell, self->error) : refuse_shape(self));
}

static int on_null(void *self) { return take(self, tc_text_cell(NULL)); }
static int on_boolean(void *self, int value) { return take(self, tc_integer_cell(value != 0)); }

static int on_string(void *self, const unsigned char *text, size_t size) {
    return take(self, (tc_cell){.type = TC_CELL_TEXT, .bytes = (const char *)text, .size = size});
}

static int on_number(void *context, const char *digits, size_t size) {
    reading *self = context;
    char text[LONGEST_NUMBER + 1];
    if (size > LONGEST_NUMBER)
        return go_on(self, TC_FAIL(self->error, TC_DAMAGED, "a number has over %d digits", LONGEST_NUMBER));
    *(char *)mempcpy(text, digits, size) = '\0';
    const double value = strtod(text, NULL);
    const bool is_parameter = self->depth == IN_ROW && self->loader.table == TC_TABLE_PARAMETERS;
    const bool is_whole = value == floor(value) && fabs(value) <= (double)TC_JSON_EXACT;
    return take(self, is_whole && !is_parameter ? tc_integer_cell((int64_t)value) : tc_real_cell(value));
}

static int on_key(void *context, const unsigned char *key, size_t size) {
    reading *self = context;
    *(char *)mempcpy(self->key, key, (size_t)tc_min((int64_t)size, TC_NAME_SIZE - 1)) = '\0';
    return go_on(self, self->depth == IN_ROW ? tc_load_column(&self->loader, self->key, self->error) : TC_OK);
}

static int on_object(void *context) {
    reading *self = context;
    if (self->depth == IN_RECORDING || self->depth == IN_BYTES) return go_on(self, refuse_shape(self));
    self->depth++;
    return true;
}

static int on_list(void *context) {
    reading *self = context;
    if (self->depth != IN_RECORDING) return go_on(self, refuse_shape(self));
    self->depth++;
    return go_on(self, tc_load_table(&self->loader, self->key, self->error));
}

static int on_end(void *context) {
    reading *self = context;
    return go_on(self, self->depth-- == IN_ROW ? tc_load_row(&self->loader, self->error) : TC_OK);
}

static void count_lines(reading *self, const unsigned char *text, size_t size) {
    for (size_t i = 0; i < size; i++) self->line += text[i] == '\n';
}

static tc_status report_failure(reading *self, yajl_handle parser, bool is_at_end) {
    if (self->status == TC_OK) {
        unsigned char *cause = yajl_get_error(parser, false, NULL, 0);
        const char *text = cause ? (const char *)cause : "";
        self->status =
            TC_FAIL(self->error, TC_DAMAGED, "%s (%.*s)",
                    is_at_end ? "it is empty or cut off" : "it is not JSON in UTF-8", (int)strcspn(text, ".\n"), text);
        yajl_free_error(parser, cause);
    }
    char place[32];
    snprintf(place, sizeof place, "line %" PRId64, self->line);
    if (self->status == TC_DAMAGED) tc_locate(self->error, place);
    return self->status;
}

static tc_status parse(reading *self, yajl_handle parser, unsigned char *chunk, FILE *stream,
                       const tc_watcher *watcher) {
    for (size_t size, chunks = 0; (size = fread(chunk, 1, CHUNK_SIZE, stream)) > 0; chunks++) {
        const size_t mark = chunks == 0 && size >= 3 && memcmp(chunk, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        const bool is_sound = yajl_parse(parser, chunk + mark, size - mark) == yajl_status_ok;
        count_lines(self, chunk + mark, is_sound ? size - mark : yajl_get_bytes_consumed(parser));
        if (!is_sound) return report_failure(self, parser, false);
        TC_TRY(tc_tell_watcher(watcher, 0, 0, self->error));
    }
    if (ferror(stream)) return TC_REFUSE(self->error, "%s", strerror(errno));
    if (yajl_complete_parse(parser) != yajl_status_ok) return report_failure(self, parser, true);
    if (!self->is_marked || self->format == 0) return refuse_shape(self);
    return tc_loader_finish(&self->loader, self->format, self->error);
}

tc_status tc_read_json(FILE *stream, const char *path, const tc_watcher *watcher, tc_checked_recording *recording,
                       tc_error *error) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,   NULL,    on_number, on_string,
                                             on_object, on_key,     on_end, on_list, on_end};
    reading self = {.line = 1, .error = error};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &self);
    unsigned char *chunk = malloc(CHUNK_SIZE);
    tc_status status = parser && chunk ? tc_loader_open(&self.loader, path, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) status = parse(&self, parser, chunk, stream, watcher);
    if (status == TC_OK) status = tc_loader_seal(&self.loader, path, watcher, recording, error);
    tc_loader_close(&self.loader);
    free(chunk);
    if (parser) yajl_free(parser);
    TC_TRY(status);
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(recording->hash, hash);
    if (strcmp(hash, self.hash) == 0) return TC_OK;
    return TC_FAIL(error, TC_DAMAGED, "it was altered or damaged: its steps have the hash %s, and it says '%s'", hash,
                   self.hash);
}
