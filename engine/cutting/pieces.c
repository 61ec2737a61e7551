#include "engine/cutting/pieces.h"

// A connected set of nodes.
typedef struct part {
    int32_t old_piece, piece;
    int64_t fill;
    bool has_face; // Some copy has all four corners of a face, so the part is more than a thread of nodes.
} part;

typedef struct parting {
    tc_topology *topology;
    int32_t *parent; // For each node; and once the parts are listed, its part.
    TC_LIST(part) parts;
} parting;

static void join_copy(int32_t *parent, const tc_copy *copy) {
    for (int corner = 1; copy->real && corner < 8; corner++) tc_join_roots(parent, copy->node[0], copy->node[corner]);
}

// A cut that is still under way is joined round its front, which the cells beside it are enough to show.
static bool is_joined_nearby(const parting *self, const tc_split *split) {
    const tc_topology *topology = self->topology;
    const tc_copy *copies = topology->copies.items;
    for (int is_joining = 0; is_joining < 2; is_joining++)
        TC_EACH(const int32_t, cell, split->beside) {
            for (int32_t copy = topology->cells.cells[*cell] - 1; copy >= 0; copy = copies[copy].next) {
                for (int corner = 0; !is_joining && corner < 8; corner++)
                    self->parent[copies[copy].node[corner]] = copies[copy].node[corner];
                if (is_joining) join_copy(self->parent, &copies[copy]);
            }
        }
    TC_EACH(const int32_t, cell, split->beside) {
        for (const tc_copy *copy = &copies[topology->cells.cells[*cell] - 1]; copy->next >= 0;
             copy = &copies[copy->next])
            if (copy->next >= split->changes.first_new_copy &&
                tc_find_root(self->parent, copy->node[0]) != tc_find_root(self->parent, copies[copy->next].node[0]))
                return false;
    }
    return true;
}

static bool has_whole_face(uint8_t real) {
    static const uint8_t faces[] = {0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};
    for (size_t i = 0; i < TC_COUNT_OF(faces); i++)
        if ((real & faces[i]) == faces[i]) return true;
    return false;
}

static part *part_of(const parting *self, const tc_copy *copy) {
    return &self->parts.items[self->parent[copy->node[0]]];
}

static tc_status list_parts(parting *self, tc_error *error) {
    const tc_topology *topology = self->topology;
    int32_t *parent = self->parent;
    for (int32_t node = 0; node < topology->nodes.count; node++) parent[node] = node;
    TC_EACH(const tc_copy, copy, topology->copies) join_copy(parent, copy);
    // A parent comes before its children, so it already holds its part.
    for (int32_t node = 0; node < topology->nodes.count; node++) {
        const int32_t piece = topology->nodes.items[node].piece;
        if (piece == TC_GONE) continue;
        if (parent[node] == node) TC_APPEND(self->parts, error, (part){.old_piece = piece});
        parent[node] = parent[node] == node ? self->parts.count - 1 : parent[parent[node]];
    }
    TC_EACH(const tc_copy, copy, topology->copies) {
        if (!copy->real) continue;
        part *own = part_of(self, copy);
        own->fill += copy->fill;
        own->has_face = own->has_face || has_whole_face(copy->real);
    }
    return TC_OK;
}

static tc_status number_parts(parting *self, int32_t room, tc_error *error) {
    tc_topology *topology = self->topology;
    const part *heaviest[TC_MAX_PIECES] = {0};
    TC_EACH(const part, each, self->parts) {
        if (!heaviest[each->old_piece] || each->fill > heaviest[each->old_piece]->fill)
            heaviest[each->old_piece] = each;
    }
    int32_t count = topology->pieces.count;
    TC_EACH(part, each, self->parts) {
        const bool is_crumb = each->fill < TC_ONE(TC_FILL_BITS) || !each->has_face;
        each->piece = each == heaviest[each->old_piece] ? each->old_piece : is_crumb ? TC_GONE : count++;
    }
    if (count - topology->pieces.count > room) return TC_BAD_INPUT;
    TC_TRY(TC_RESERVE(topology->pieces, count - topology->pieces.count, error));
    TC_EACH(const part, each, self->parts) {
        if (each->piece != topology->pieces.count) continue;
        const int32_t parent = topology->pieces.items[each->old_piece].id;
        topology->pieces.items[topology->pieces.count++] =
            (tc_piece_info){.id = ++topology->last_piece_id, .parent = parent};
    }
    return TC_OK;
}

// The fullest copy that stays, of those that were of the same piece, in or else beside the crumb's cell; or -1.
static int32_t find_heir(const parting *self, const tc_copy *crumb) {
    const tc_topology *topology = self->topology;
    const tc_xyz cell = tc_grid_place(&topology->cells, crumb->cell);
    int32_t heir = -1;
    int64_t best = INT64_MIN;
    for (int i = 0; i < 27; i++) {
        const tc_xyz offset = tc_neighbour_offset(i);
        TC_EACH_COPY(index, topology, tc_xyz_add(cell, offset)) {
            const tc_copy *copy = &topology->copies.items[index];
            if (!copy->real || part_of(self, copy)->piece == TC_GONE ||
                part_of(self, copy)->old_piece != part_of(self, crumb)->old_piece)
                continue;
            const int64_t claim = copy->fill - tc_xyz_dot(offset, offset, 0) * TC_ONE(32);
            if (claim <= best) continue;
            best = claim;
            heir = index;
        }
    }
    return heir;
}

static void dissolve_crumbs(const parting *self) {
    tc_topology *topology = self->topology;
    int32_t last_resort[TC_MAX_PIECES]; // For each old piece, a copy that stays in it.
    TC_EACH(const tc_copy, copy, topology->copies) {
        if (copy->real && part_of(self, copy)->piece == part_of(self, copy)->old_piece)
            last_resort[part_of(self, copy)->piece] = (int32_t)(copy - topology->copies.items);
    }
    TC_EACH(tc_copy, copy, topology->copies) {
        if (!copy->real || part_of(self, copy)->piece != TC_GONE) continue;
        const int32_t heir = find_heir(self, copy);
        topology->copies.items[heir >= 0 ? heir : last_resort[part_of(self, copy)->old_piece]].fill += copy->fill;
        copy->fill = copy->real = 0;
    }
    TC_EACH(tc_contact_point, point, topology->points) {
        if (point->copy != TC_GONE && !topology->copies.items[point->copy].real) point->copy = TC_GONE;
    }
}

static tc_status find_parts(parting *self, const tc_split *split, int32_t room, bool *has_parted, tc_error *error) {
    tc_topology *topology = self->topology;
    if (is_joined_nearby(self, split)) return TC_OK;
    TC_TRY(list_parts(self, error));
    *has_parted = self->parts.count > topology->pieces.count;
    if (!*has_parted) return TC_OK;
    TC_ASSERT(self->parts.items);
    TC_TRY(number_parts(self, room, error));
    dissolve_crumbs(self);
    for (int32_t node = 0; node < topology->nodes.count; node++)
        if (topology->nodes.items[node].piece != TC_GONE)
            topology->nodes.items[node].piece = (int16_t)self->parts.items[self->parent[node]].piece;
    TC_EACH(tc_piece_info, piece, topology->pieces) piece->fill = piece->dynamic_fill = 0;
    TC_EACH(const tc_copy, copy, topology->copies) {
        if (copy->real) tc_count_fill(topology, copy, 1);
    }
    return TC_OK;
}

tc_status tc_find_new_pieces(tc_topology *topology, const tc_split *split, int32_t room, bool *has_parted,
                             tc_error *error) {
    *has_parted = false;
    parting self = {.topology = topology, .parent = malloc((size_t)topology->nodes.count * sizeof(int32_t))};
    const tc_status status = self.parent ? find_parts(&self, split, room, has_parted, error) : TC_NO_MEMORY(error);
    free(self.parent);
    free(self.parts.items);
    return status;
}
