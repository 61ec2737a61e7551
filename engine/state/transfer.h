// Moves records between memory and an image. One routine lists each part of the state, and serves both to save and to
// load it, so the two cannot drift apart. A loaded value is refused if it is outside its field's range.
#pragma once

#include <stddef.h>

#include "engine/sim.h"
#include "engine/state/image.h"

// The lists that an index can point into.
typedef enum tc_bound {
    TC_UNBOUND,
    TC_OF_BODIES,
    TC_OF_TOOLS,
    TC_OF_FABRICS,
    TC_OF_CELLS,
    TC_OF_SITES,
    TC_OF_EDGES,
    TC_OF_PIECES,
    TC_OF_NODES,
    TC_OF_COPIES,
    TC_OF_CROSSINGS,
    TC_OF_PARTICLES,
    TC_BOUNDS
} tc_bound;

typedef struct tc_state_field {
    const char *name;
    size_t offset, size, width;
    int64_t least, most;
    tc_bound bound; // If it has one, that sets `most`.
} tc_state_field;

typedef struct tc_record_kind {
    const char *name, *element;
    size_t size;
    const tc_state_field *fields;
    int32_t field_count;
} tc_record_kind;

// Each of these describes a member of RECORD, which a table defines before it lists them. `word` is the type of which
// the member is made.
#define TC_MEMBER(member) #member, offsetof(RECORD, member), sizeof(((RECORD *)0)->member)
#define TC_RANGED(member, word, least, most) \
    { TC_MEMBER(member), sizeof(word), least, most, TC_UNBOUND }
#define TC_INDEX(member, word, least, bound) \
    { TC_MEMBER(member), sizeof(word), least, 0, bound }
#define TC_ANY(member, word) TC_RANGED(member, word, INT64_MIN, INT64_MAX)
#define TC_WORDS(member) TC_ANY(member, int64_t)
#define TC_COUNTER(member) TC_RANGED(member, int64_t, 0, TC_ONE(60))
#define TC_FLAG(member) TC_RANGED(member, bool, 0, 1)
#define TC_WIDE_FLAG(member) TC_RANGED(member, int64_t, 0, 1)
#define TC_PLACE(member) TC_RANGED(member, int64_t, -8 * TC_WORLD_EDGE, 8 * TC_WORLD_EDGE)
#define TC_ROTATION(member) TC_RANGED(member, int64_t, -TC_ONE(TC_UNIT_BITS) / 8 * 9, TC_ONE(TC_UNIT_BITS) / 8 * 9)
// Its last byte is left as zero.
#define TC_NAME(member) \
    { #member, offsetof(RECORD, member), TC_NAME_SIZE - 1, 1, 0, UINT8_MAX, TC_UNBOUND }
// NOLINTBEGIN(bugprone-macro-parentheses): these name members.
// For a list of a command's fields, which are those of the member `within`.
#define TC_AS_COMMANDED(within, type, name, least, most) TC_RANGED(within.name, int64_t, least, most),
#define TC_TIE_END(end)                                                                              \
    TC_RANGED(end.body, int64_t, 0, TC_MAX_BODIES - 1), TC_RANGED(end.copy, int64_t, -1, INT32_MAX), \
        TC_PLACE(end.place), TC_PLACE(end.anchor), TC_RANGED(end.real, int64_t, 0, TC_ALL_CORNERS)
// NOLINTEND(bugprone-macro-parentheses)

#define TC_RECORD_KIND(kind, name, element, ...)                 \
    static const tc_state_field kind##_fields[] = {__VA_ARGS__}; \
    static const tc_record_kind kind = {name, element, sizeof(RECORD), kind##_fields, TC_COUNT_OF(kind##_fields)}
// For a list of bare integers, with `words` of them to a record.
#define TC_VALUE_KIND(kind, name, element, word, words, least, most, bound)                                            \
    static const tc_state_field kind##_field = {"value", 0, sizeof(word) * (words), sizeof(word), least, most, bound}; \
    static const tc_record_kind kind = {name, element, sizeof(word) * (words), &kind##_field, 1}

typedef struct tc_transfer {
    tc_sim *sim;                  // Saving leaves it as it is. Loading fills in a new one.
    tc_state_image *saved;        // NULL while loading,
    const tc_state_image *source; // and this while saving.
    int32_t owner, cursor;
    int64_t bounds[TC_BOUNDS];
    tc_error *error;
} tc_transfer;

// For zeroed room of a size that is already known.
tc_status tc_transfer_records(tc_transfer *self, const tc_record_kind *kind, void *records, int32_t count);
// For an array that loading allocates. `items` is the address of its pointer.
tc_status tc_transfer_array(tc_transfer *self, const tc_record_kind *kind, void *items, int32_t *count, int64_t most);
// Likewise for a TC_LIST. Its capacity may stay zero, which only makes the next append move it.
#define TC_TRANSFER_LIST(self, kind, list, most) tc_transfer_array(self, &(kind), &(list).items, &(list).count, most)
// For an array that has exactly `count` records, or is NULL.
tc_status tc_transfer_optional(tc_transfer *self, const tc_record_kind *kind, void *items, int32_t count);
// How many records the image that is being loaded has of a kind.
int32_t tc_count_records(tc_transfer *self, const tc_record_kind *kind);

// The failure for a loaded state that no world could have reached.
tc_status tc_impossible(const tc_transfer *self, const char *what);
tc_status tc_check_loaded_end(const tc_transfer *self, const tc_tie_end *end);

// The parts of a world, in the order in which they depend on one another.
tc_status tc_transfer_tools(tc_transfer *self);
tc_status tc_transfer_bodies(tc_transfer *self);
tc_status tc_transfer_holds(tc_transfer *self);
tc_status tc_transfer_strokes(tc_transfer *self);
tc_status tc_transfer_fabrics(tc_transfer *self);
// Within a body.
tc_status tc_transfer_topology(tc_transfer *self, tc_body *body);
// For the couplings of a body, a fabric or a tool with each tool.
tc_status tc_transfer_couplings(tc_transfer *self, const char *name, tc_coupling *couplings);
// `name` has the names of its two sections.
tc_status tc_transfer_mesh(tc_transfer *self, const char *const names[2], tc_mesh *mesh, tc_xyz size);
