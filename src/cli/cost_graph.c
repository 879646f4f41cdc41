/* Nodes are numbered, and names appear only within quoted labels. */
#include "cli/cost_graph.h"

#include "cli/cost_words.h"
#include "support/text.h"
#include "llvm/walk.h"

#include <math.h>

/* From white to a red on which black text is still legible. */
static const double HOTTEST_SATURATION = 0.75;
static const double WIDEST_EDGE = 5;

/* `text` must be printable. Graphviz expands entities even in plain labels. */
static void print_escaped(FILE *stream, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', stream);
        fputc(*text, stream);
        if (*text == '&')
            fputs("amp;", stream);
    }
}

static void print_opening(FILE *stream, const char *title)
{
    fputs("digraph cost {\n  label=\"", stream);
    print_escaped(stream, title);
    fputs("\\nCosts are relative; redder is dearer.\";\n"
          "  labelloc=t;\n"
          "  node [shape=box, style=filled];\n",
          stream);
}

/* The root keeps lukewarm parts apart from cold ones. */
static double heat(double value, double greatest)
{
    return greatest > 0 ? sqrt(value / greatest) : 0;
}

static void print_node(FILE *stream, size_t node, StringList lines, double warmth)
{
    fprintf(stream, "  n%zu [label=\"", node);
    for (size_t i = 0; i < lines.count; i++) {
        fputs(i ? "\\n" : "", stream);
        print_escaped(stream, lines.items[i]);
    }
    fprintf(stream, "\", fillcolor=\"0.000 %.3f 1.000\"];\n", HOTTEST_SATURATION * warmth);
}

static void print_edge(FILE *stream, size_t from, size_t to, const char *label, double warmth,
                       bool is_dashed)
{
    fprintf(stream, "  n%zu -> n%zu [label=\"%s\", penwidth=%.2f%s];\n", from, to, label,
            1 + ((WIDEST_EDGE - 1) * warmth), is_dashed ? ", style=dashed" : "");
}

static const char *block_title(Arena *arena, LLVMBasicBlockRef block, size_t index)
{
    const char *name = name_of(LLVMBasicBlockAsValue(block));
    name = *name ? text_printable(arena, name) : arena_format(arena, "block %zu", index);
    FOR_EACH_INSTRUCTION (instruction, block)
        if (LLVMGetDebugLocLine(instruction))
            return arena_format(arena, "%s, line %u", name, LLVMGetDebugLocLine(instruction));
    return name;
}

static StringList block_label(Arena *arena, const FunctionCost *function, size_t index,
                              double total)
{
    const BlockCost *block = &function->blocks.items[index];
    StringList lines = {0};
    VECTOR_PUSH(arena, &lines, block_title(arena, block->block, index));
    VECTOR_PUSH(arena, &lines,
                arena_format(arena, "%.1f%%: %.3g times %.3g",
                             total > 0 ? 100 * block->frequency * block->price / total : 0,
                             block->frequency, block->price));
    if (block->loop != NO_INDEX && function->loops.items[block->loop].header == index)
        VECTOR_PUSH(arena, &lines,
                    arena_format(arena, "loop of %.4g iterations",
                                 function->loops.items[block->loop].trips));
    return lines;
}

void cost_graph_print_cfg(FILE *stream, const FunctionCost *function)
{
    Arena arena = {0};
    Map places = {0};
    double total = 0;
    double dearest = 0;
    double busiest = 0;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        map_put(&arena, &places, map_key(block->block), i);
        total += block->frequency * block->price;
        dearest = MAX(dearest, block->frequency * block->price);
        busiest = MAX(busiest, block->frequency);
    }
    print_opening(stream, cost_words_name(&arena, name_of(function->function)));
    for (size_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        print_node(stream, i, block_label(&arena, function, i, total),
                   heat(block->frequency * block->price, dearest));
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block->block);
        unsigned count = LLVMGetNumSuccessors(branch);
        for (unsigned slot = 0; slot < count; slot++) {
            double probability = block->probabilities[slot];
            print_edge(stream, i, map_get(&places, map_key(LLVMGetSuccessor(branch, slot))),
                       count > 1 ? arena_format(&arena, "%.3g%%", 100 * probability) : "",
                       heat(block->frequency * probability, busiest), false);
        }
    }
    fputs("}\n", stream);
    arena_release(&arena);
}

static StringList function_label(Arena *arena, const Digest *digest, const DigestFunction *function)
{
    StringList lines = {0};
    VECTOR_PUSH(arena, &lines, cost_words_name(arena, function->name));
    if (function->place.file)
        VECTOR_PUSH(arena, &lines, cost_words_place(arena, function->place));
    VECTOR_PUSH(arena, &lines,
                arena_format(arena, "%.1f%%, calls: %.3g",
                             100 * digest_share(digest, function->cost), function->calls));
    return lines;
}

void cost_graph_print_calls(FILE *stream, const Digest *digest, size_t top)
{
    Arena arena = {0};
    const DigestFunction *functions = digest->functions.items;
    size_t count = digest->functions.count;
    bool *is_shown = ARENA_NEW(&arena, bool, count);
    for (uint32_t i = 0; i < MIN(top, count); i++)
        for (uint32_t at = i; at != NO_INDEX && !is_shown[at]; at = functions[at].main_caller)
            is_shown[at] = true;

    print_opening(stream, "Call graph");
    for (size_t i = 0; i < count; i++) {
        if (!is_shown[i])
            continue;
        print_node(stream, i, function_label(&arena, digest, &functions[i]),
                   heat(functions[i].cost, functions[0].cost));
        for (size_t j = 0; j < functions[i].callees.count; j++) {
            const DigestCall *call = &functions[i].callees.items[j];
            if (call->callee == NO_INDEX || !is_shown[call->callee])
                continue;
            const DigestFunction *callee = &functions[call->callee];
            double calls = functions[i].calls * call->frequency;
            print_edge(stream, i, call->callee, arena_format(&arena, "%.3g", calls),
                       heat(MIN(calls * callee->cost_per_call, callee->cost), functions[0].cost),
                       call->is_indirect);
        }
    }
    fputs("}\n", stream);
    arena_release(&arena);
}
