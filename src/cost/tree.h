/* The dominator tree, which finds common ancestors in logarithmic time. */
#ifndef TAILOR_COST_TREE_H
#define TAILOR_COST_TREE_H

#include "cost/graph.h"

typedef struct {
    uint32_t parent;
    uint32_t jump; /* an ancestor, at a distance that depends only on the depth */
    uint32_t depth;
} TreeNode;

/* A tree is an array of nodes, whose root is its own parent. This one has the dominators of the
 * reached nodes, as if the graph had no back edges. That is exact unless a cycle has several
 * entries. */
TreeNode *tree_of_dominators(Arena *arena, const Graph *graph);

uint32_t tree_common_ancestor(const TreeNode *tree, uint32_t a, uint32_t b);
/* A node counts as its own ancestor. */
bool tree_is_ancestor(const TreeNode *tree, uint32_t ancestor, uint32_t node);

#endif
