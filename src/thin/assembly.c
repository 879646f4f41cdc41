/* An assembler's labels, macros and sections hold for a whole object. This knows no target's
 * syntax, and so takes any word for a name, and anything that looks like a label for one. */
#include "thin/assembly.h"

#include "support/hash.h"
#include "llvm/walk.h"

#include <ctype.h>

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '.' ||
           (unsigned char)letter > INT8_MAX;
}

static bool is_lasting_directive(const char *word, size_t length)
{
    static const char *const PASSING[] = {".align", ".balign",  ".byte", ".inst",
                                          ".long",  ".p2align", ".word"};
    for (size_t i = 0; i < COUNT_OF(PASSING); i++)
        if (length == strlen(PASSING[i]) && memcmp(word, PASSING[i], length) == 0)
            return false;
    return length > 1 && word[0] == '.' && !isdigit((unsigned char)word[1]);
}

/* %fs:0 is an address. */
static bool defines_name(const char *text, size_t start, size_t end, size_t length)
{
    while (end < length && isblank((unsigned char)text[end]))
        end++;
    return end < length && (text[end] == ':' || text[end] == '=') &&
           (start == 0 || text[start - 1] != '%');
}

static void read_text(ModuleSummary *summary, const char *text, size_t length)
{
    for (size_t start = 0, end = 0; start < length; start = end + 1) {
        for (end = start; end < length && is_in_word(text[end]);)
            end++;
        /* Operands and numbered labels are the statement's own. */
        if (end == start || isdigit((unsigned char)text[start]))
            continue;
        summary->has_assembly |= is_lasting_directive(text + start, end - start) ||
                                 defines_name(text, start, end, length);
        VECTOR_PUSH(&summary->arena, &summary->assembly_words,
                    hash_bytes(0, text + start, end - start));
    }
}

void assembly_summarize(ModuleSummary *summary, LLVMModuleRef module)
{
    size_t length;
    LLVMGetModuleInlineAsm(module, &length);
    summary->has_assembly = length > 0;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INSTRUCTION (instruction, block) {
                if ((!is_call(instruction) && !LLVMIsACallBrInst(instruction)) ||
                    !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
                    continue;
                const char *text =
                    LLVMGetInlineAsmAsmString(LLVMGetCalledValue(instruction), &length);
                read_text(summary, text, length);
            }
        }
    }
}
