// What no kernel may hold: floating point, and work that nothing uses.
#include "proofs/checks/checks.h"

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

// The variable that the object is a part of, or NULL if it is reached through a pointer.
static node *variable_of(node *object) {
    const node *plain = bare(object);
    if (plain->kind == NODE_ELEMENT)
        return bare(plain->children[0])->type->kind == TYPE_ARRAY ? variable_of(plain->children[0]) : NULL;
    if (plain->kind == NODE_MEMBER) return plain->is_arrow ? NULL : variable_of(plain->children[0]);
    return plain->kind == NODE_NAME ? plain->declaration : NULL;
}

// Whether anything in it stores through a pointer.
static bool has_effect(const node *at) {
    if (!at) return false;
    if (at->kind == NODE_OTHER && strcmp(at->spelling, "AtomicExpr") == 0) return true;
    if (at->kind != NODE_VARIABLE && is_store(at) && !variable_of(at->children[0])) return true;
    if (at->kind == NODE_CALL && has_effect(body_of(bare(at->children[0])->declaration))) return true;
    for (int i = 0; i < at->count; i++)
        if (has_effect(at->children[i])) return true;
    return false;
}

static bool is_statement(const node *parent, int child) {
    return parent->kind == NODE_BLOCK || (parent->kind == NODE_IF && child > 0) ||
           ((parent->kind == NODE_FOR || parent->kind == NODE_WHILE) && child == parent->count - 1);
}

static bool is_dropped(const node *parent, int child) {
    const node *at = parent->children[child];
    return is_statement(parent, child) && at->kind == NODE_CALL && at->type->kind != TYPE_OTHER && !has_effect(at);
}

// A statement that only sets a variable does not use it, even if it reads it.
static void mark_used(const node *at, const node *being_set) {
    if (at->kind == NODE_NAME && at->declaration != being_set) at->declaration->marks.is_used = true;
    for (int i = 0; i < at->count; i++) {
        const node *part = at->children[i];
        if (!part) continue;
        const bool only_sets = is_statement(at, i) && is_store(part) && !has_effect(part);
        mark_used(part, only_sets ? variable_of(part->children[0]) : being_set);
    }
}

static void find_unused(const node *at, findings *found, source_totals *totals) {
    const bool is_idle = at->marks.is_reached && !at->marks.is_needed;
    if (is_store(at) && is_idle) add_finding(found, at, "a dead store: nothing reads this value");
    if (at->kind == NODE_VARIABLE && at->marks.is_reached && !at->marks.is_used)
        add_finding(found, at, "an unused value: %s goes into nothing but itself", at->name);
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

static bool is_fork(const node *at) {
    return at->kind == NODE_BLOCK || at->kind == NODE_IF || at->kind == NODE_FOR || at->kind == NODE_WHILE ||
           at->kind == NODE_CHOICE || is_operator(at, "&&") || is_operator(at, "||");
}

static bool has_nothing_to_prove(node *at) {
    if (is_operator(at, "!")) return has_nothing_to_prove(at->children[0]);
    return at->kind == NODE_CONTINUE || at->kind == NODE_BREAK || bare(at)->kind == NODE_NAME;
}

static void find_unreached(const node *at, findings *found) {
    for (int i = 0; i < at->count; i++) {
        node *part = at->children[i];
        if (!part || has_nothing_to_prove(part)) continue;
        if (is_fork(at) && at->marks.is_reached && !part->marks.is_reached)
            add_finding(found, part, "nothing within the stated ranges reaches this on one lane, so it is not proved");
        find_unreached(part, found);
    }
}

// Shared maths also serves the engine, which may use what the passes do not.
void check_all_reached(const program *source, findings *found) {
    for (int i = 0; i < source->root->count; i++) {
        const node *function = source->root->children[i];
        if (is_kernel(function) && !is_shared_maths(function)) find_unreached(function, found);
    }
}

void check_one_text(const program *source, findings *found) {
    const char *last = NULL;
    for (int i = 0; i < source->root->count; i++) {
        const char *file = source->root->children[i]->file;
        if (file && file != last && strstr(file, "kernels/passes/") && file_matches(file, "^ *# *if"))
            add_finding(found, NULL, "%s has an #if, which hides code from the proof: only the lane layer may", file);
        last = file;
    }
}

source_totals check_nothing_unused(const program *source, findings *found) {
    source_totals totals = {0};
    mark_used(source->root, NULL);
    for (int i = 0; i < source->root->count; i++)
        if (is_kernel(source->root->children[i])) find_unused(source->root->children[i], found, &totals);
    return totals;
}
