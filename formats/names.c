#include "formats/names.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_COMPARED = 40 };

static int least(int a, int b) { return a < b ? a : b; }

// Edit distance, in which swapping two neighbours is one edit and case is ignored.
static int edit_distance(const char *a, const char *b) {
    const int rows = (int)strnlen(a, LONGEST_COMPARED), columns = (int)strnlen(b, LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            const int changed =
                cost[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
            cost[i][j] = least(changed, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    // "youngs_modulus" is nearer to "young" than its length says.
    return columns > 2 && strncmp(a, b, (size_t)columns) == 0 ? least(cost[rows][columns], 2) : cost[rows][columns];
}

const char *tc_nearest_name(const char *word, const char *const *names, int count, int *distance) {
    const char *nearest = NULL;
    int least_edits = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int edits = edit_distance(word, names[i]);
        // Of names that are as near as each other, the word itself wins, and then the first in order.
        const bool loses_tie =
            nearest && strcmp(names[i], word) != 0 && (strcmp(nearest, word) == 0 || strcmp(names[i], nearest) > 0);
        if (edits > least_edits || (edits == least_edits && loses_tie)) continue;
        nearest = names[i];
        least_edits = edits;
    }
    if (distance) *distance = least_edits;
    return nearest;
}

const char *tc_nearer_name(const char *word, const char *first, const char *second) {
    return second ? tc_nearest_name(word, (const char *[]){first, second}, 2, NULL) : first;
}
