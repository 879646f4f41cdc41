#include "pipeline/exclude.h"

#include "pipeline/global_list.h"
#include "pipeline/placed.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"
#include "llvm/rust_names.h"
#include "llvm/source_path.h"
#include "llvm/symbol_names.h"
#include "llvm/walk.h"

#include <fnmatch.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char MARK[] = "tailor-exclude";
static const char ONLY_PLACED[] = "placed"; /* the mark's value, unless the user asked for it */
static const char ANNOTATION[] = "tailor_exclude";
static const char ANNOTATION_LIST[] = "llvm.global.annotations";
static const char SOURCE_KIND[] = "tailor.source";

static unsigned source_kind(LLVMContextRef context)
{
    return LLVMGetMDKindIDInContext(context, SOURCE_KIND, sizeof SOURCE_KIND - 1);
}

/* The node holds the path, and for a static a second operand. */
FunctionSource function_source(Arena *arena, LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMValueRef node = bridge_function_metadata(function, source_kind(context));
    LLVMValueRef operand = node && LLVMGetMDNodeNumOperands(node) ? LLVMGetOperand(node, 0) : NULL;
    unsigned length;
    const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
    FunctionSource source = {0};
    if (text) {
        source.path = arena_string(arena, text, length);
        source.is_static = LLVMGetMDNodeNumOperands(node) > 1;
    }
    return source;
}

void function_record_sources(LLVMModuleRef module)
{
    Arena arena = {0};
    LLVMContextRef context = LLVMGetModuleContext(module);
    size_t length;
    const char *source = LLVMGetSourceFileName(module, &length);
    LLVMMetadataRef words[] = {LLVMMDStringInContext2(context, source, length),
                               LLVMMDStringInContext2(context, "static", strlen("static"))};
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || function_source(&arena, function).path)
            continue;
        /* If an earlier link has renamed it, file and stem would not tell it from its namesake. */
        bool is_static = has_local_linkage(function) &&
                         !name_of(function)[symbol_stem_length(name_of(function))];
        LLVMGlobalSetMetadata(function, source_kind(context),
                              LLVMMDNodeInContext2(context, words, is_static ? 2 : 1));
    }
    arena_release(&arena);
}

ReportFunction function_describe(Arena *arena, LLVMValueRef function)
{
    size_t name_length;
    const char *name = LLVMGetValueName2(function, &name_length);
    ReportFunction description = {.name = arena_string(arena, name, name_length)};

    description.file = source_path_of_scope(arena, LLVMGetSubprogram(function));
    if (description.file)
        description.line = LLVMGetDebugLocLine(function);
    else
        description.file = function_source(arena, function).path;
    return description;
}

bool exclude_is_marked(LLVMValueRef function)
{
    return LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                         MARK, sizeof MARK - 1) != NULL;
}

bool exclude_is_only_placed(LLVMValueRef function)
{
    LLVMAttributeRef mark = attribute_find_string(function, MARK);
    unsigned length = 0;
    if (mark)
        LLVMGetStringAttributeValue(mark, &length);
    return length != 0;
}

static void mark(LLVMValueRef function, const char *value)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    attribute_add(function, -1, attribute_create_string(context, MARK, value));
}

/* An entry starts with the annotated value and a pointer to the annotation's text. */
static bool is_exclude_annotation(LLVMValueRef entry)
{
    if (LLVMGetNumOperands(entry) < 2 || !LLVMIsAFunction(LLVMGetOperand(entry, 0)))
        return false;
    LLVMValueRef global = LLVMIsAGlobalVariable(LLVMGetOperand(entry, 1));
    LLVMValueRef array = global ? LLVMGetInitializer(global) : NULL;
    if (!array || !LLVMIsAConstantDataArray(array) || !LLVMIsConstantString(array))
        return false;
    size_t size;
    const char *text = LLVMGetAsString(array, &size);
    return size == sizeof ANNOTATION && memcmp(text, ANNOTATION, size) == 0;
}

/* The entries go, because they would keep dead functions alive. */
static void mark_annotated(Arena *arena, LLVMModuleRef module)
{
    GlobalList entries = global_list_read(arena, module, ANNOTATION_LIST);
    GlobalList others = {0};
    for (size_t i = 0; i < entries.count; i++) {
        if (is_exclude_annotation(entries.items[i]))
            mark(LLVMGetOperand(entries.items[i], 0), "");
        else
            VECTOR_PUSH(arena, &others, entries.items[i]);
    }
    if (others.count != entries.count)
        global_list_write(module, ANNOTATION_LIST, others);
}

/* Plain equality lets `operator[]` and the like be named without escapes. */
static bool matches(const StringList *patterns, const char *text)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (strcmp(patterns->items[i], text) == 0 || fnmatch(patterns->items[i], text, 0) == 0)
            return true;
    return false;
}

static bool name_matches(Arena *arena, const StringList *patterns, const char *symbol)
{
    /* Linking and cloning add suffixes, as in `helper.12`. */
    const char *stem = arena_string(arena, symbol, symbol_stem_length(symbol));
    char *signature = bridge_symbol_signature(stem);
    char *qualified = bridge_symbol_qualified_name(stem);
    bool found = matches(patterns, symbol) || matches(patterns, stem) ||
                 matches(patterns, signature) || matches(patterns, qualified);
    LLVMDisposeMessage(signature);
    LLVMDisposeMessage(qualified);
    return found;
}

/* Tries the path and each of its tails, so `crypto/aes.c` names `../src/crypto/aes.c` too. */
static bool path_matches(const StringList *patterns, const char *path)
{
    while (path && !matches(patterns, path)) {
        const char *slash = strchr(path, '/');
        path = slash ? slash + 1 : NULL;
    }
    return path != NULL;
}

static bool function_matches(const StringList *patterns, LLVMValueRef function)
{
    Arena arena = {0};
    ReportFunction description = function_describe(&arena, function);
    /* The recorded file comes first, so that -g changes no decision. */
    const char *source = function_source(&arena, function).path;
    bool found = name_matches(&arena, patterns, description.name) ||
                 path_matches(patterns, source ? source : description.file);
    arena_release(&arena);
    return found;
}

void exclude_mark(LLVMModuleRef module, const Options *options)
{
    Arena arena = {0};
    mark_annotated(&arena, module);
    arena_release(&arena);
    FOR_EACH_FUNCTION (function, module) {
        if (options->excludes.count && !LLVMIsDeclaration(function) &&
            function_matches(&options->excludes, function))
            mark(function, "");
        else if (placed_is_function(function) && !exclude_is_marked(function))
            mark(function, ONLY_PLACED);
    }
}
