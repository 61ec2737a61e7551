#include "recorder/checkpoints/saving.h"

#include <zstd.h>

#include "engine/state/snapshots.h"
#include "engine/state/state.h"
#include "recorder/checkpoints/format.h"
#include "recorder/rows.h"

// Most of a moving body's state is noise, which no higher level would shrink.
enum { LEVEL = 1 };

enum { FIND_PART, ADD_PART, ADD_CHECKPOINT, STATEMENTS };
static const char *const sql[STATEMENTS] = {[FIND_PART] = "SELECT 1 FROM checkpoint_parts WHERE hash = ?",
                                            [ADD_PART] = "INSERT INTO checkpoint_parts VALUES (?, ?, ?)",
                                            [ADD_CHECKPOINT] = "INSERT INTO checkpoints VALUES (?, ?, ?, ?)"};

typedef struct saver {
    int64_t step;
    sqlite3_stmt *statements[STATEMENTS];
    ZSTD_CCtx *compressor;
    TC_LIST(tc_part_entry) entries;
} saver;

static int save_part(saver *self, const tc_section *section) {
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(section->hash, hash);
    tc_row row = {{tc_text_cell(hash), tc_integer_cell(self->step)}};
    int result = tc_run_with_row(self->statements[FIND_PART], &row);
    if (result != SQLITE_DONE) return result == SQLITE_ROW ? SQLITE_OK : result;
    const size_t room = ZSTD_compressBound(section->size);
    char *data = malloc(room);
    const size_t size =
        data ? ZSTD_compressCCtx(self->compressor, data, room, section->header, section->size, LEVEL) : 0;
    row.cells[2] = tc_blob_cell(data, size);
    result = data && !ZSTD_isError(size) ? tc_run_with_row(self->statements[ADD_PART], &row) : SQLITE_NOMEM;
    free(data);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

static int save_image(saver *self, int64_t snapshot, const tc_state_image *image) {
    int result = TC_RESERVE(self->entries, image->sections.count, NULL) == TC_OK ? SQLITE_OK : SQLITE_NOMEM;
    for (int32_t i = 0; result == SQLITE_OK && i < image->sections.count; i++) {
        self->entries.items[self->entries.count++] = (tc_part_entry){snapshot, image->sections.items[i].hash};
        result = save_part(self, &image->sections.items[i]);
    }
    return result;
}

static int save_all(saver *self, const tc_sim *sim, const char *link) {
    tc_state_image image;
    const tc_status status = tc_save_state(sim, &image, NULL);
    int result = status == TC_OK ? save_image(self, 0, &image) : status == TC_BAD_INPUT ? SQLITE_TOOBIG : SQLITE_NOMEM;
    tc_state_image_free(&image);
    TC_EACH(const tc_kept_state, kept, sim->snapshots)
        if (result == SQLITE_OK) result = save_image(self, kept->id, &kept->image);
    if (result != SQLITE_OK) return result;
    const size_t size = (size_t)self->entries.count * sizeof(tc_part_entry);
    char seal[TC_HASH_TEXT_SIZE];
    tc_seal_checkpoint(link, self->entries.items, size, seal);
    return tc_run_with_row(self->statements[ADD_CHECKPOINT],
                           &(tc_row){{tc_integer_cell(sim->steps), tc_integer_cell(TC_CHECKPOINT_FORMAT),
                                      tc_blob_cell(self->entries.items, size), tc_text_cell(seal)}});
}

int tc_save_checkpoint(sqlite3 *database, const tc_sim *sim, const char *link) {
    saver self = {.step = sim->steps, .compressor = ZSTD_createCCtx()};
    int result = self.compressor ? SQLITE_OK : SQLITE_NOMEM;
    for (int i = 0; result == SQLITE_OK && i < STATEMENTS; i++)
        result = sqlite3_prepare_v2(database, sql[i], -1, &self.statements[i], NULL);
    if (result == SQLITE_OK) result = save_all(&self, sim, link);
    for (int i = 0; i < STATEMENTS; i++) sqlite3_finalize(self.statements[i]);
    ZSTD_freeCCtx(self.compressor);
    free(self.entries.items);
    return result;
}

static int copy_rows(sqlite3 *from, const char *select, int64_t step, sqlite3 *to, const char *insert) {
    sqlite3_stmt *source = NULL, *target = NULL;
    int result = sqlite3_prepare_v2(from, select, -1, &source, NULL);
    if (result == SQLITE_OK) result = sqlite3_prepare_v2(to, insert, -1, &target, NULL);
    if (result == SQLITE_OK) result = sqlite3_bind_int64(source, 1, step);
    while (result == SQLITE_OK && (result = sqlite3_step(source)) == SQLITE_ROW) {
        const tc_row row = tc_read_row(source);
        result = tc_run_with_row(target, &row);
        if (result == SQLITE_DONE) result = SQLITE_OK;
    }
    sqlite3_finalize(source);
    sqlite3_finalize(target);
    return result;
}

int tc_copy_checkpoints(sqlite3 *from, sqlite3 *to, int64_t step) {
    const int result =
        copy_rows(from, "SELECT hash, step, data FROM checkpoint_parts WHERE step <= ?", step, to, sql[ADD_PART]);
    if (result != SQLITE_DONE) return result;
    return copy_rows(from, "SELECT step, format, parts, seal FROM checkpoints WHERE step <= ?", step, to,
                     sql[ADD_CHECKPOINT]);
}
