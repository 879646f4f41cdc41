#include "llvm/rust_names.h"

#include "unit.h"

#include <llvm-c/Core.h>

#define HASH "17h0123456789abcdefE"

static void assert_named(const char *symbol, const char *expected)
{
    char *name = rust_legacy_name(symbol);
    assert_non_null(name);
    assert_string_equal(name, expected);
    LLVMDisposeMessage(name);
}

TEST(decodes_paths_and_escapes)
{
    assert_named("_ZN3app4main" HASH, "app::main");
    assert_named("_ZN45_$LT$app..Key$u20$as$u20$core..fmt..Debug$GT$3fmt" HASH,
                 "<app::Key as core::fmt::Debug>::fmt");
    assert_named("_ZN3app8caf$ue9$" HASH, "app::café");
    assert_named("_ZN3app4main" HASH ".12", "app::main (.12)");
}

TEST(keeps_broken_escapes)
{
    assert_named("_ZN3app4$u0$7$ud800$3$u2" HASH, "app::$u0$::$ud800$::$u2");
}

TEST(leaves_other_symbols)
{
    assert_null(rust_legacy_name("main"));
    assert_null(rust_legacy_name("_ZN3app4mainEv"));
    assert_null(rust_legacy_name("_ZN3app99main" HASH));
    assert_null(rust_legacy_name("_ZN3app17h0123"));
}

TEST(finds_the_suffix_after_the_hash)
{
    assert_int_equal(symbol_stem_length("helper.12"), sizeof "helper" - 1);
    assert_int_equal(symbol_stem_length("_ZN4a..b" HASH ".12"), sizeof "_ZN4a..b" HASH - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_paths_and_escapes),
        cmocka_unit_test(keeps_broken_escapes),
        cmocka_unit_test(leaves_other_symbols),
        cmocka_unit_test(finds_the_suffix_after_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
