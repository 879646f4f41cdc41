#include "profile/annotation.h"

#include "unit.h"
#include "llvm/module.h"

static const char CODE[] =
    "declare void @callee(i32, ptr)\n"
    "define void @caller(i32 %n, ptr %p) {\n"
    "  %m = load i32, ptr %p\n"
    "  call void @callee(i32 %m, ptr %p), !tailor.site !0\n"
    "  call void @callee(i32 %n, ptr %p), !tailor.site !1\n"
    "  ret void, !tailor.value !0\n"
    "}\n"
    "!0 = !{}\n"
    "!1 = !{!\"call\", i64 1, !0, null, null, null, null, null, i64 2, null}\n";

static LLVMValueRef read_caller(LLVMContextRef context)
{
    BridgeRead read = bridge_module_read(context, "test", CODE, sizeof CODE - 1);
    assert_int_equal(read.status, BRIDGE_READ_OK);
    return LLVMGetNamedFunction(read.module, "caller");
}

TEST(malformed_metadata_is_passed_over)
{
    Arena arena = {0};
    LLVMContextRef context = LLVMContextCreate();
    assert_int_equal(annotation_read(&arena, read_caller(context)).count, 0);
    LLVMContextDispose(context);
    arena_release(&arena);
}

TEST(a_site_is_read_back_until_erased)
{
    Arena arena = {0};
    LLVMContextRef context = LLVMContextCreate();
    LLVMValueRef caller = read_caller(context);
    LLVMValueRef load = LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(caller));
    LLVMValueRef call = LLVMGetNextInstruction(load);

    ProfileCount number = {{.bits = UINT64_MAX}, 9, 2};
    ProfileCount pointer = {{.symbol = "callee"}, 8, 1};
    ProfileOperand operands[] = {
        {ORIGIN_INSTRUCTION, 40, VALUE_INTEGER, 64, "load", {&number, 1, 1}},
        {ORIGIN_PARAMETER, 2, VALUE_FLOAT, 32, "absent", {0}},
        {ORIGIN_OPERAND, 1, VALUE_FUNCTION, 64, "argument 2", {&pointer, 1, 1}},
    };
    ProfileValue together[] = {number.value, {0}, pointer.value};
    ProfileCombination combination = {.operands = 5, .values = together, .count = 7, .runs = 1};
    ProfileSite written = {.kind = SITE_CALL,
                           .callee = "callee",
                           .line = 3,
                           .executions = 20,
                           .samples = 10,
                           .operands = {operands, 3, 3},
                           .combinations = {&combination, 1, 1}};
    annotation_write(call, (LLVMValueRef[]){load, NULL, LLVMGetParam(caller, 1)}, &written);

    AnnotatedSiteList sites = annotation_read(&arena, caller);
    assert_int_equal(sites.count, 1);
    const ProfileSite *site = &sites.items[0].site;
    assert_ptr_equal(sites.items[0].anchor, call);
    assert_ptr_equal(sites.items[0].values[0], load);
    assert_null(sites.items[0].values[1]);
    assert_ptr_equal(sites.items[0].values[2], LLVMGetParam(caller, 1));
    assert_string_equal(site->callee, "callee");
    assert_null(site->file);
    assert_int_equal(site->line, 3);
    assert_int_equal(site->executions, 20);
    assert_int_equal(site->samples, 10);
    assert_int_equal(site->operands.items[0].values.items[0].value.bits, UINT64_MAX);
    assert_int_equal(site->operands.items[0].values.items[0].runs, 2);
    assert_int_equal(site->operands.items[1].kind, VALUE_FLOAT);
    assert_int_equal(site->combinations.items[0].operands, 5);
    assert_int_equal(site->combinations.items[0].count, 7);
    assert_string_equal(site->combinations.items[0].values[2].symbol, "callee");

    annotation_erase(caller);
    assert_int_equal(annotation_read(&arena, caller).count, 0);
    assert_false(LLVMHasMetadata(load));
    LLVMContextDispose(context);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_metadata_is_passed_over),
        cmocka_unit_test(a_site_is_read_back_until_erased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
