/* The figures are orders of magnitude for glibc on short inputs. */
#include "cost/library.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    double price;
} Known;

/* In strcmp's order. */
static const Known KNOWN[] = {
    {"_ZdaPv", 50},
    {"_ZdaPvm", 50},
    {"_ZdlPv", 50},
    {"_ZdlPvm", 50},
    {"_Znam", 70},
    {"_Znwm", 70},
    {"__ctype_b_loc", 3},
    {"__ctype_tolower_loc", 3},
    {"__ctype_toupper_loc", 3},
    {"__cxa_throw", 2000},
    {"__errno_location", 3},
    {"abs", 0},
    {"atan", 60},
    {"atan2", 90},
    {"atof", 400},
    {"atoi", 80},
    {"bcmp", 20},
    {"calloc", 100},
    {"ceil", 4},
    {"cos", 60},
    {"cosf", 30},
    {"exp", 40},
    {"expf", 25},
    {"fgetc", 15},
    {"fgets", 100},
    {"floor", 4},
    {"fprintf", 300},
    {"fputc", 20},
    {"fputs", 100},
    {"fread", 100},
    {"free", 50},
    {"fwrite", 100},
    {"getc", 15},
    {"isalnum", 5},
    {"isalpha", 5},
    {"isdigit", 5},
    {"isspace", 5},
    {"labs", 0},
    {"log", 40},
    {"logf", 25},
    {"malloc", 60},
    {"memchr", 20},
    {"memcmp", 20},
    {"pow", 90},
    {"powf", 45},
    {"printf", 300},
    {"putc", 20},
    {"putchar", 20},
    {"puts", 100},
    {"realloc", 120},
    {"sin", 60},
    {"sinf", 30},
    {"snprintf", 300},
    {"sprintf", 300},
    {"sqrt", 2},
    {"sqrtf", 2},
    {"sscanf", 500},
    {"strchr", 20},
    {"strcmp", 25},
    {"strcpy", 25},
    {"strlen", 15},
    {"strncmp", 25},
    {"strtod", 400},
    {"strtol", 80},
    {"tolower", 5},
    {"toupper", 5},
    {"vfprintf", 300},
    {"vsnprintf", 300},
};

static const double BYTES_AT_ONCE = 16;
static const double COPY_CALL = 15;
static const double UNKNOWN_BYTES = 64;

static int compare_name(const void *name, const void *known)
{
    return strcmp(name, ((const Known *)known)->name);
}

/* Short copies of a constant length become a few moves. */
static double copy_price(Values *values, const Amount *parameters, LLVMValueRef call)
{
    Sum length = values_sum(values, LLVMGetOperand(call, 2));
    Amount known = values_amount(values, parameters, length);
    double bytes = known.share * MAX(known.mean, 0) + (1 - known.share) * UNKNOWN_BYTES;
    double moves = bytes / BYTES_AT_ONCE;
    return length.base ? COPY_CALL + moves : MIN(2 + 2 * moves, COPY_CALL + moves);
}

double library_price(const CostSettings *settings, Values *values, const Amount *parameters,
                     LLVMValueRef call)
{
    const char *name = name_of(LLVMGetCalledValue(call));
    if (!strncmp(name, "llvm.", strlen("llvm.")))
        return LLVMIsAMemIntrinsic(call) ? copy_price(values, parameters, call) : 0;
    if ((!strcmp(name, "memcpy") || !strcmp(name, "memmove") || !strcmp(name, "memset")) &&
        LLVMGetNumArgOperands(call) == 3)
        return copy_price(values, parameters, call);
    const Known *known = bsearch(name, KNOWN, COUNT_OF(KNOWN), sizeof *KNOWN, compare_name);
    return known ? known->price : settings->external_call;
}
