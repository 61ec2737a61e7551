// Words are little-endian in memory, as they are in the file: the engine builds nowhere else.
#include "formats/blueprint_file.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/file.h"

enum { FORMAT = 1, LARGEST_FILE = 1 << 29 };

static const char magic[8] = {'T', 'R', 'O', 'C', 'A', 'R', 'B', 'P'};

// clang-format off
#define FACTS(X)                                                                                               \
    X(recipe.physics) X(recipe.shape) X(recipe.size.e[0]) X(recipe.size.e[1]) X(recipe.size.e[2])              \
    X(recipe.voxel) X(recipe.resolution) X(recipe.margin) X(recipe.triangle_count) X(recipe.mesh_hash)         \
    X(size.e[0]) X(size.e[1]) X(size.e[2]) X(point_count)                                                      \
    X(open_edges) X(non_manifold_edges) X(clashing_edges) X(duplicate_faces)
// clang-format on
#define PLACE_OF(member) offsetof(tc_blueprint, member),
static const size_t fact_places[] = {FACTS(PLACE_OF)};

// The words before the compressed values. The checksum is of all that follows it.
enum { MAGIC_WORD, FORMAT_WORD, CHECKSUM_WORD, LENGTH_WORD, FIRST_FACT };
enum { WORD = sizeof(int64_t), HEAD_WORDS = FIRST_FACT + TC_COUNT_OF(fact_places), HEAD = HEAD_WORDS * WORD };

static int64_t checksum_of(const char *bytes, size_t size) {
    return (int64_t)XXH3_64bits(bytes + LENGTH_WORD * WORD, size - (size_t)LENGTH_WORD * WORD);
}

static tc_status check_head(const tc_file *file, const int64_t head[HEAD_WORDS], tc_error *error) {
    if (file->size >= (size_t)CHECKSUM_WORD * WORD && head[FORMAT_WORD] > FORMAT)
        return TC_REFUSE(error,
                         "it is a blueprint of format %" PRId64 ", from a newer Trocar: this one reads format %d",
                         head[FORMAT_WORD], FORMAT);
    if (file->size < HEAD) return TC_REFUSE(error, "it is cut off after %zu bytes", file->size);
    const bool is_intact = head[CHECKSUM_WORD] == checksum_of(file->bytes, file->size);
    if (!is_intact && head[LENGTH_WORD] > (int64_t)file->size)
        return TC_REFUSE(error, "it is cut off or damaged: it has %zu bytes of %" PRId64, file->size,
                         head[LENGTH_WORD]);
    if (!is_intact) return TC_REFUSE(error, "it is damaged: its checksum does not match");
    if (head[FORMAT_WORD] != FORMAT || head[LENGTH_WORD] != (int64_t)file->size)
        return TC_REFUSE(error, "it is damaged: its format or its length is wrong");
    return TC_OK;
}

static tc_status decode(const tc_file *file, tc_blueprint *blueprint, tc_error *error) {
    int64_t head[HEAD_WORDS] = {0};
    memcpy(head, file->bytes, file->size < HEAD ? file->size : HEAD);
    TC_TRY(check_head(file, head, error));
    for (size_t i = 0; i < TC_COUNT_OF(fact_places); i++)
        memcpy((char *)blueprint + fact_places[i], &head[FIRST_FACT + i], WORD);
    size_t count;
    TC_TRY(tc_count_blueprint_values(blueprint, &count, error));
    const size_t size = count * sizeof *blueprint->values;
    blueprint->values = malloc(size);
    if (!blueprint->values) return TC_NO_MEMORY(error);
    const size_t got = ZSTD_decompress(blueprint->values, size, file->bytes + HEAD, file->size - HEAD);
    if (ZSTD_getErrorCode(got) == ZSTD_error_memory_allocation) return TC_NO_MEMORY(error);
    return got == size ? TC_OK : TC_REFUSE(error, "it is not as it was baked: its values do not match its counts");
}

tc_status tc_read_blueprint(const char *path, tc_blueprint *blueprint, tc_error *error) {
    *blueprint = (tc_blueprint){0};
    tc_file file;
    tc_status status = tc_read_file(path, LARGEST_FILE, &file, error);
    if (status == TC_OK) {
        status = memcmp(file.bytes, magic, file.size < WORD ? file.size : WORD) == 0
                     ? decode(&file, blueprint, error)
                     : TC_REFUSE(error, "it is not a blueprint, or its first bytes are damaged");
        if (status != TC_OK) tc_locate(error, path);
    }
    free(file.block);
    return status;
}

static void write_head(const tc_blueprint *blueprint, char *bytes, size_t size) {
    int64_t head[HEAD_WORDS] = {[FORMAT_WORD] = FORMAT, [LENGTH_WORD] = (int64_t)size};
    memcpy(&head[MAGIC_WORD], magic, WORD);
    for (size_t i = 0; i < TC_COUNT_OF(fact_places); i++)
        memcpy(&head[FIRST_FACT + i], (const char *)blueprint + fact_places[i], WORD);
    memcpy(bytes, head, HEAD);
    head[CHECKSUM_WORD] = checksum_of(bytes, size);
    memcpy(bytes, head, HEAD);
}

tc_status tc_write_blueprint(tc_draft *draft, const tc_blueprint *blueprint, tc_error *error) {
    size_t count;
    TC_TRY(tc_count_blueprint_values(blueprint, &count, error));
    const size_t size = count * sizeof *blueprint->values, room = ZSTD_compressBound(size);
    char *bytes = malloc(HEAD + room);
    if (!bytes) return TC_NO_MEMORY(error);
    const size_t packed = ZSTD_compress(bytes + HEAD, room, blueprint->values, size, ZSTD_CLEVEL_DEFAULT);
    if (!ZSTD_isError(packed)) {
        write_head(blueprint, bytes, HEAD + packed);
        fwrite(bytes, 1, HEAD + packed, draft->stream);
        fflush(draft->stream);
    }
    const tc_status status = ZSTD_isError(packed) ? TC_NO_MEMORY(error) : tc_draft_check(draft, error);
    free(bytes);
    return status;
}
