/* The jumps are those of Myers, "An applicative random-access stack". */
#include "cost/tree.h"

static void add_leaf(TreeNode *tree, uint32_t node, uint32_t parent)
{
    if (node == parent) {
        tree[node] = (TreeNode){node, node, 0};
        return;
    }
    const TreeNode *above = &tree[parent];
    const TreeNode *far = &tree[above->jump];
    bool doubles = above->depth - far->depth == far->depth - tree[far->jump].depth;
    tree[node] = (TreeNode){parent, doubles ? far->jump : parent, above->depth + 1};
}

static uint32_t climb(const TreeNode *tree, uint32_t node, uint32_t depth)
{
    while (tree[node].depth > depth)
        node = tree[tree[node].jump].depth >= depth ? tree[node].jump : tree[node].parent;
    return node;
}

uint32_t tree_common_ancestor(const TreeNode *tree, uint32_t a, uint32_t b)
{
    a = climb(tree, a, tree[b].depth);
    b = climb(tree, b, tree[a].depth);
    while (a != b) {
        bool can_jump = tree[a].jump != tree[b].jump;
        a = can_jump ? tree[a].jump : tree[a].parent;
        b = can_jump ? tree[b].jump : tree[b].parent;
    }
    return a;
}

bool tree_is_ancestor(const TreeNode *tree, uint32_t ancestor, uint32_t node)
{
    return climb(tree, node, tree[ancestor].depth) == ancestor;
}

TreeNode *tree_of_dominators(Arena *arena, const Graph *graph)
{
    TreeNode *tree = ARENA_NEW(arena, TreeNode, graph->nodes.count);
    /* Until a node is added, `parent` is the common ancestor of the predecessors seen so far. */
    for (size_t i = 1; i < graph->order.count; i++)
        tree[graph->order.items[i]].parent = NO_INDEX;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        add_leaf(tree, node, tree[node].parent);
        FOR_EACH_EDGE (edge, graph, node) {
            if (graph->edges.items[edge].is_back)
                continue;
            uint32_t *parent = &tree[graph->edges.items[edge].to].parent;
            *parent = *parent == NO_INDEX ? node : tree_common_ancestor(tree, *parent, node);
        }
    }
    return tree;
}
