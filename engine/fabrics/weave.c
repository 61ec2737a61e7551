#include "engine/fabrics/weave.h"

#include "engine/fabrics/paths.h"

// The cosine of 75°. The longest side of triangles that are all this blunt is a diagonal.
enum { BLUNT = (1 << TC_UNIT_BITS) / 100 * 26 };

static int by_ends(const void *first, const void *second) {
    const tc_link *a = first, *b = second;
    if (a->ends[0] != b->ends[0]) return a->ends[0] - b->ends[0];
    return a->ends[1] != b->ends[1] ? a->ends[1] - b->ends[1] : a->triangles[0] - b->triangles[0];
}

static tc_link link_between(const tc_fabric *fabric, int64_t a, int64_t b) {
    const tc_particle *particles = fabric->particles.items;
    return (tc_link){.ends = {(int32_t)tc_min(a, b), (int32_t)tc_max(a, b)},
                     .triangles = {-1, -1},
                     .segment = -1,
                     .length = tc_quick_length(tc_xyz_sub(particles[a].made, particles[b].made))};
}

static tc_status list_sides(const tc_fabric *fabric, int32_t index, tc_weave *weave, tc_error *error) {
    const int32_t *corners = fabric->triangles.items[index].corners;
    tc_xyz sides[3];
    int64_t lengths[3];
    for (int i = 0; i < 3; i++)
        sides[i] =
            tc_xyz_sub(fabric->particles.items[corners[(i + 1) % 3]].made, fabric->particles.items[corners[i]].made);
    const int64_t area = tc_quick_length(tc_xyz_cross(sides[0], sides[1], 2 * TC_LENGTH_BITS + 1 - TC_AREA_BITS));
    for (int i = 0; i < 3; i++) lengths[i] = tc_quick_split(sides[i], &sides[i]);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        tc_link link = link_between(fabric, corners[i], corners[j]);
        link.triangles[0] = index;
        link.borders = 1;
        link.area = area;
        link.is_diagonal =
            lengths[i] > tc_max(lengths[j], lengths[k]) && -tc_xyz_dot(sides[j], sides[k], TC_UNIT_BITS) < BLUNT;
        weave->extents.items[corners[i]] += area / 3;
        TC_APPEND(weave->links, error, link);
    }
    return TC_OK;
}

static void merge_link(tc_link *kept, const tc_link *other) {
    if (other->borders == 0) return;
    if (kept->borders < 2) kept->triangles[kept->borders] = other->triangles[0];
    kept->borders++;
    kept->area += other->area;
    kept->is_diagonal &= other->is_diagonal;
}

static tc_status list_links(const tc_fabric *fabric, tc_weave *weave, tc_error *error) {
    while (weave->extents.count < fabric->particles.count) {
        TC_APPEND(weave->extents, error, 0);
        TC_APPEND(weave->masses, error, 0);
        TC_APPEND(weave->strains, error, 0);
    }
    TC_ASSERT(weave->extents.items);
    for (int32_t i = 0; i < fabric->segments.count; i++) {
        const int64_t *ends = fabric->segments.items[i].ends;
        tc_link link = link_between(fabric, ends[0], ends[1]);
        link.segment = i;
        for (int end = 0; fabric->triangles.count == 0 && end < 2; end++)
            weave->extents.items[ends[end]] += link.length / 2;
        TC_APPEND(weave->links, error, link);
    }
    for (int32_t i = 0; i < fabric->triangles.count; i++) TC_TRY(list_sides(fabric, i, weave, error));
    TC_SORT(weave->links, by_ends);
    int32_t kept = 0;
    TC_EACH(const tc_link, link, weave->links) {
        tc_link *last = &weave->links.items[tc_max(kept - 1, 0)];
        if (kept > 0 && last->ends[0] == link->ends[0] && last->ends[1] == link->ends[1])
            merge_link(last, link);
        else
            weave->links.items[kept++] = *link;
    }
    weave->links.count = kept;
    return TC_OK;
}

static tc_status list_spokes(const tc_fabric *fabric, tc_weave *weave, tc_error *error) {
    while (weave->first_spoke.count <= fabric->particles.count) TC_APPEND(weave->first_spoke, error, 0);
    while (weave->spokes.count < 2 * weave->links.count) TC_APPEND(weave->spokes, error, 0);
    int32_t *first = weave->first_spoke.items;
    TC_EACH(const tc_link, link, weave->links)
        for (int end = 0; end < 2; end++) first[link->ends[end]]++;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const int32_t valence = first[i] - (i > 0 ? first[i - 1] : 0);
        if (valence == 0) return TC_REFUSE(error, "point %d is in no segment or triangle: remove it", i + 1);
        if (valence > TC_MAX_VALENCE && fabric->kind != TC_FABRIC_MESH)
            return TC_REFUSE(error, "point %d is joined to %d others, and the limit is %d", i + 1, valence,
                             TC_MAX_VALENCE);
        first[i + 1] += first[i];
    }
    for (int32_t i = weave->links.count - 1; i >= 0; i--)
        for (int end = 0; end < 2; end++) weave->spokes.items[--first[weave->links.items[i].ends[end]]] = i;
    return TC_OK;
}

int tc_side_of(const tc_triangle *triangle, const tc_link *link) {
    int opposite = 0;
    while (triangle->corners[opposite] == link->ends[0] || triangle->corners[opposite] == link->ends[1]) opposite++;
    return (opposite + 1) % 3;
}

bool tc_is_hinge(const tc_triangle *triangles, const tc_link *link) {
    for (int i = 0; link->borders == 2 && i < 2; i++) {
        const tc_triangle *triangle = &triangles[link->triangles[i]];
        if (triangle->seams >> tc_side_of(triangle, link) & 1) return false;
    }
    return link->borders == 2;
}

static tc_status list_pieces(tc_weave *weave, bool *is_listed, tc_error *error) {
    tc_indices *members = &weave->members;
    for (int32_t first = 0, next = 0; first < weave->extents.count; first++) {
        if (is_listed[first]) continue;
        TC_APPEND(weave->first_member, error, members->count);
        TC_APPEND(*members, error, first);
        for (is_listed[first] = true; next < members->count; next++)
            TC_EACH_LINK(link, weave, members->items[next]) {
                const int32_t other = tc_other_end(&weave->links.items[*link], members->items[next]);
                if (!is_listed[other]) TC_APPEND(*members, error, other);
                is_listed[other] = true;
            }
    }
    TC_APPEND(weave->first_member, error, members->count);
    return TC_OK;
}

static tc_status fill_weave(tc_fabric *fabric, tc_weave *weave, tc_error *error) {
    TC_TRY(list_links(fabric, weave, error));
    TC_TRY(list_spokes(fabric, weave, error));
    tc_i128 total = 0;
    TC_EACH(const tc_link, link, weave->links) {
        total += link->length;
        weave->hinges += tc_is_hinge(fabric->triangles.items, link);
    }
    weave->spacing = (int64_t)tc_divide(total, tc_max(weave->links.count, 1));
    if (fabric->kind != TC_FABRIC_MESH) TC_TRY(tc_find_paths(fabric, weave, error));
    bool *is_listed = calloc((size_t)fabric->particles.count, sizeof *is_listed);
    const tc_status status = is_listed ? list_pieces(weave, is_listed, error) : TC_NO_MEMORY(error);
    free(is_listed);
    if (status == TC_OK) fabric->pieces = weave->first_member.count - 1;
    return status;
}

tc_status tc_weave_fabric(tc_fabric *fabric, tc_error *error) {
    tc_weave *weave = calloc(1, sizeof *weave);
    if (!weave) return TC_NO_MEMORY(error);
    const tc_status status = fill_weave(fabric, weave, error);
    tc_weave_destroy(status == TC_OK ? fabric->weave : weave);
    if (status == TC_OK) fabric->weave = weave;
    fabric->revision++;
    return status;
}

void tc_weave_destroy(tc_weave *weave) {
    if (!weave) return;
    void *lists[] = {weave->links.items,        weave->first_spoke.items, weave->spokes.items, weave->paths.items,
                     weave->stops.items,        weave->extents.items,     weave->masses.items, weave->strains.items,
                     weave->first_member.items, weave->members.items};
    for (size_t i = 0; i < TC_COUNT_OF(lists); i++) free(lists[i]);
    free(weave);
}

// A particle is queued again whenever a shorter way reaches it, which on a mesh is seldom.
tc_status tc_spread_distances(const tc_weave *weave, int64_t *distances, int32_t *sources, tc_error *error) {
    const int32_t count = weave->extents.count;
    int32_t *queue = calloc(2 * (size_t)count, sizeof *queue), *is_queued = queue + count;
    if (!queue) return TC_NO_MEMORY(error);
    int64_t head = 0, tail = 0;
    for (int32_t i = 0; i < count; i++)
        if (distances[i] == 0) queue[tail++] = i;
    while (head < tail) {
        const int32_t particle = queue[head++ % count];
        is_queued[particle] = false;
        TC_EACH_LINK(index, weave, particle) {
            const tc_link *link = &weave->links.items[*index];
            const int32_t other = tc_other_end(link, particle);
            if (distances[particle] + link->length >= distances[other]) continue;
            distances[other] = distances[particle] + link->length;
            if (sources) sources[other] = sources[particle];
            if (!is_queued[other]) queue[tail++ % count] = other;
            is_queued[other] = true;
        }
    }
    free(queue);
    return TC_OK;
}
