// What no kernel may hold: floating point, and work that nothing uses.
#include "proofs/checks/checks.h"

static bool is_kernel(const node *at) { return at->file && strstr(at->file, "kernels/"); }

static void find_floats(const node *at, findings *found) {
    if (!at) return;
    const type *held = at->type;
    while (held && held->element) held = held->element;
    if (held && held->kind == TYPE_FLOAT && is_kernel(at)) {
        add_finding(found, at, "floating point in a kernel");
        return;
    }
    for (int i = 0; i < at->count; i++) find_floats(at->children[i], found);
}

void check_no_floats(const program *source, findings *found) { find_floats(source->root, found); }

static bool is_operator(const node *at, const char *name) {
    return (at->kind == NODE_BINARY || at->kind == NODE_UNARY) && strcmp(at->name, name) == 0;
}

static bool is_store(const node *at) {
    return (at->kind == NODE_VARIABLE && at->count > 0) || at->kind == NODE_UPDATE || is_operator(at, "=") ||
           is_operator(at, "++") || is_operator(at, "--");
}

static bool is_marked(const node *at, const char *marker) {
    if (!is_operator(at, ",") || at->children[0]->kind != NODE_CALL) return false;
    return strncmp(bare(at->children[0]->children[0])->declaration->name, marker, strlen(marker)) == 0;
}

static bool is_premise(const node *at) { return is_marked(at, "tc_mark_"); }

static bool is_local(node *object) {
    const node *plain = bare(object);
    if (plain->kind == NODE_ELEMENT)
        return bare(plain->children[0])->type->kind == TYPE_ARRAY && is_local(plain->children[0]);
    return plain->kind == NODE_NAME || (plain->kind == NODE_MEMBER && !plain->is_arrow && is_local(plain->children[0]));
}

// Whether anything in it stores through a pointer.
static bool has_effect(const node *at) {
    if (!at) return false;
    if (at->kind == NODE_OTHER && strcmp(at->spelling, "AtomicExpr") == 0) return true;
    if (at->kind != NODE_VARIABLE && is_store(at) && !is_local(at->children[0])) return true;
    if (at->kind == NODE_CALL && has_effect(body_of(bare(at->children[0])->declaration))) return true;
    for (int i = 0; i < at->count; i++)
        if (has_effect(at->children[i])) return true;
    return false;
}

static bool is_dropped(const node *parent, int child) {
    const node *at = parent->children[child];
    const bool is_statement = parent->kind == NODE_BLOCK || (parent->kind == NODE_IF && child > 0) ||
                              (parent->kind == NODE_FOR && child == parent->count - 1);
    return is_statement && at->kind == NODE_CALL && at->type->kind != TYPE_OTHER && !has_effect(at);
}

// Shared maths also serves the engine, which may use what the passes do not.
static void find_unused(const node *at, findings *found, source_totals *totals) {
    const bool is_idle = at->marks.is_reached && !at->marks.is_needed;
    if (is_store(at) && is_idle && !is_shared_maths(at))
        add_finding(found, at, "a dead store: nothing reads this value");
    if (is_idle && is_marked(at, "tc_mark_redone"))
        add_finding(found, at, "nothing tests this size against its limit, so what follows from it may overflow");
    else if (is_idle && is_premise(at))
        add_finding(found, at, "this premise is not needed");
    totals->premises += is_marked(at, "tc_mark_given") && at->marks.is_reached;
    totals->operations += at->marks.is_checked;
    for (int i = 0; i < at->count; i++) {
        if (!at->children[i]) continue;
        if (is_dropped(at, i)) add_finding(found, at->children[i], "an unused value: this call does nothing else");
        find_unused(at->children[i], found, totals);
    }
}

source_totals check_nothing_unused(const program *source, findings *found) {
    source_totals totals = {0};
    for (int i = 0; i < source->root->count; i++)
        if (is_kernel(source->root->children[i])) find_unused(source->root->children[i], found, &totals);
    return totals;
}
