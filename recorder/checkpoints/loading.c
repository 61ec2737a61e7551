#include "recorder/checkpoints/loading.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "engine/state/snapshots.h"
#include "engine/state/state.h"
#include "recorder/checkpoints/format.h"

#define DAMAGED(error, ...) TC_FAIL(error, TC_DAMAGED, __VA_ARGS__)

// What a checkpoint's row lists, once its seal has been checked.
typedef struct manifest {
    TC_LIST(tc_part_entry) entries;
    const char *fault; // NULL once it has been read and found sound.
    uint64_t state_hash;
} manifest;

static tc_status take_step(void *context, const tc_row *row, tc_error *error) {
    (void)error;
    *(int64_t *)context = row->cells[0].integer;
    return TC_OK;
}

static tc_status find_step(tc_reader *reader, const char *sql, int64_t step, int64_t *found, tc_error *error) {
    *found = 0;
    if (!tc_reader_header(reader)->has_checkpoints) return TC_OK;
    const tc_row values = {{tc_integer_cell(step), tc_integer_cell(TC_CHECKPOINT_FORMAT),
                            tc_integer_cell(tc_reader_header(reader)->steps)}};
    return tc_reader_query(reader, sql, &values, take_step, found, error);
}

#define USABLE " AND format = ? AND typeof(step) = 'integer' AND step BETWEEN 1 AND ? ORDER BY step"

tc_status tc_checkpoint_by(tc_reader *reader, int64_t step, int64_t *found, tc_error *error) {
    return find_step(reader, "SELECT step FROM checkpoints WHERE step <= ?" USABLE " DESC LIMIT 1", step, found, error);
}

tc_status tc_checkpoint_after(tc_reader *reader, int64_t step, int64_t *found, tc_error *error) {
    return find_step(reader, "SELECT step FROM checkpoints WHERE step > ?" USABLE " LIMIT 1", step, found, error);
}

tc_status tc_count_checkpoints(tc_reader *reader, int64_t *count, tc_error *error) {
    return find_step(reader, "SELECT count(*) FROM checkpoints WHERE step > ?" USABLE, 0, count, error);
}

static tc_status take_manifest(void *context, const tc_row *row, tc_error *error) {
    manifest *self = context;
    const tc_cell *parts = &row->cells[0];
    char seal[TC_HASH_TEXT_SIZE];
    tc_seal_checkpoint(tc_cell_text(&row->cells[2]), parts->bytes, parts->size, seal);
    self->fault = "its seal does not match";
    if (strcmp(seal, tc_cell_text(&row->cells[1])) != 0 || parts->size == 0 || parts->size % sizeof(tc_part_entry) != 0)
        return TC_OK;
    const int32_t count = (int32_t)(parts->size / sizeof(tc_part_entry));
    TC_TRY(TC_RESERVE(self->entries, count, error));
    memcpy(self->entries.items, parts->bytes, parts->size);
    self->entries.count = count;
    self->state_hash = strtoull(tc_cell_text(&row->cells[3]), NULL, 16);
    self->fault = NULL;
    return TC_OK;
}

// Free its entries even after a failure.
static tc_status read_manifest(tc_reader *reader, int64_t step, manifest *self, tc_error *error) {
    *self = (manifest){.fault = "it is missing"};
    TC_TRY(tc_reader_query(reader,
                           "SELECT parts, seal, link, state_hash FROM checkpoints JOIN steps USING (step) "
                           "WHERE step = ? LIMIT 1",
                           &(tc_row){{tc_integer_cell(step)}}, take_manifest, self, error));
    return self->fault ? DAMAGED(error, "%s", self->fault) : TC_OK;
}

tc_status tc_decode_part(const void *data, size_t size, uint64_t hash, tc_state_image *image, tc_error *error) {
    const unsigned long long claimed = ZSTD_getFrameContentSize(data, size);
    // No block of a frame holds more than 128 KiB in fewer than four bytes.
    if (claimed == 0 || claimed > TC_MAX_SECTION_BYTES || claimed / ZSTD_BLOCKSIZE_MAX > size / 4)
        return DAMAGED(error, "a part is not the size that it claims");
    void *block = malloc(claimed);
    if (!block) return TC_NO_MEMORY(error);
    const size_t found = ZSTD_decompress(block, claimed, data, size);
    if (found == claimed && tc_hash_bytes(0, block, found) == hash) return tc_adopt_section(image, block, found, error);
    free(block);
    return ZSTD_getErrorCode(found) == ZSTD_error_memory_allocation ? TC_NO_MEMORY(error)
                                                                    : DAMAGED(error, "a part does not match its hash");
}

typedef struct part_request {
    uint64_t hash;
    tc_state_image *image;
} part_request;

static tc_status take_part(void *context, const tc_row *row, tc_error *error) {
    const part_request *request = context;
    return tc_decode_part(row->cells[0].bytes, row->cells[0].size, request->hash, request->image, error);
}

static tc_status read_part(tc_reader *reader, uint64_t hash, tc_state_image *image, tc_error *error) {
    char name[TC_HASH_TEXT_SIZE];
    tc_format_hash(hash, name);
    const int32_t before = image->sections.count;
    TC_TRY(tc_reader_query(reader, "SELECT data FROM checkpoint_parts WHERE hash = ? LIMIT 1",
                           &(tc_row){{tc_text_cell(name)}}, take_part, &(part_request){hash, image}, error));
    return image->sections.count > before ? TC_OK : DAMAGED(error, "a part is missing");
}

// Reads the image that starts at entry `*next`, and moves that on to the image after.
static tc_status read_image(tc_reader *reader, const manifest *parts, int32_t *next, tc_state_image *image,
                            tc_error *error) {
    const tc_part_entry *entries = parts->entries.items;
    for (const int32_t first = *next;
         *next < parts->entries.count && entries[*next].snapshot == entries[first].snapshot; ++*next)
        TC_TRY(read_part(reader, entries[*next].hash, image, error));
    return TC_OK;
}

// A limit that is passed here was not passed when it was written.
static tc_status blame(int64_t step, tc_status status, tc_error *error) {
    if (status != TC_DAMAGED && status != TC_BAD_INPUT) return status;
    char place[80];
    snprintf(place, sizeof place, "the checkpoint of step %" PRId64 " is damaged", step);
    tc_locate(error, place);
    if (error) error->status = TC_DAMAGED;
    return TC_DAMAGED;
}

tc_status tc_read_checkpoint(tc_reader *reader, int64_t step, tc_state_image *image, tc_error *error) {
    *image = (tc_state_image){0};
    manifest parts;
    tc_status status = read_manifest(reader, step, &parts, error);
    if (status == TC_OK) status = read_image(reader, &parts, &(int32_t){0}, image, error);
    free(parts.entries.items);
    return blame(step, status, error);
}

static tc_status read_snapshots(tc_reader *reader, const manifest *parts, int32_t next, tc_snapshots *snapshots,
                                tc_error *error) {
    while (next < parts->entries.count) {
        const int64_t id = parts->entries.items[next].snapshot;
        tc_state_image image = {0};
        const tc_status status = read_image(reader, parts, &next, &image, error);
        if (status != TC_OK) tc_state_image_free(&image);
        TC_TRY(status);
        TC_TRY(tc_keep_snapshot(snapshots, id, &image, error));
    }
    return TC_OK;
}

tc_status tc_load_checkpoint(tc_reader *reader, int64_t step, tc_sim *sim, tc_error *error) {
    manifest parts;
    tc_state_image image = {0};
    tc_snapshots snapshots = {0};
    int32_t next = 0;
    tc_status status = read_manifest(reader, step, &parts, error);
    if (status == TC_OK) status = read_image(reader, &parts, &next, &image, error);
    if (status == TC_OK) status = read_snapshots(reader, &parts, next, &snapshots, error);
    if (status == TC_OK) status = tc_load_state(sim, &image, step, parts.state_hash, error);
    tc_snapshots_free(status == TC_OK ? &sim->snapshots : &snapshots);
    if (status == TC_OK) sim->snapshots = snapshots;
    tc_state_image_free(&image);
    free(parts.entries.items);
    return blame(step, status, error);
}

static bool lists_next(const manifest *parts, int32_t *next, int64_t snapshot, const tc_state_image *image) {
    TC_EACH(const tc_section, section, image->sections) {
        if (*next == parts->entries.count) return false;
        const tc_part_entry entry = parts->entries.items[(*next)++];
        if (entry.snapshot != snapshot || entry.hash != section->hash) return false;
    }
    return true;
}

tc_status tc_matches_checkpoint(tc_reader *reader, int64_t step, const tc_sim *sim, bool *matches, tc_error *error) {
    manifest parts;
    tc_state_image image = {0};
    int32_t next = 0;
    tc_status status = blame(step, read_manifest(reader, step, &parts, error), error);
    if (status == TC_OK) status = tc_save_state(sim, &image, error);
    *matches = status == TC_OK && lists_next(&parts, &next, 0, &image);
    TC_EACH(const tc_kept_state, kept, sim->snapshots)
        *matches = *matches && lists_next(&parts, &next, kept->id, &kept->image);
    *matches &= next == parts.entries.count;
    tc_state_image_free(&image);
    free(parts.entries.items);
    return status;
}

// `last` has the parts of the checkpoint before, which need no second look, and is left with this one's.
static tc_status check_parts(tc_reader *reader, const manifest *parts, tc_map *last, tc_error *error) {
    tc_map seen = {0};
    tc_status status = TC_OK;
    for (int32_t i = 0; status == TC_OK && i < parts->entries.count; i++) {
        const uint64_t hash = parts->entries.items[i].hash;
        tc_state_image image = {0};
        if (tc_map_find(last, hash) < 0 && tc_map_find(&seen, hash) < 0)
            status = read_part(reader, hash, &image, error);
        tc_state_image_free(&image);
        if (status == TC_OK) status = tc_map_set(&seen, hash, 0, error);
    }
    tc_map_free(last);
    *last = seen;
    return status;
}

tc_status tc_check_checkpoints(tc_reader *reader, tc_error *error) {
    tc_map last = {0};
    int64_t step;
    tc_status status = tc_checkpoint_after(reader, 0, &step, error);
    while (status == TC_OK && step > 0) {
        manifest parts;
        status = read_manifest(reader, step, &parts, error);
        if (status == TC_OK) status = check_parts(reader, &parts, &last, error);
        free(parts.entries.items);
        status = blame(step, status, error);
        if (status == TC_OK) status = tc_checkpoint_after(reader, step, &step, error);
    }
    tc_map_free(&last);
    return status;
}
