// Exercises RE2's engines and main interfaces. Prints what it finds, and exits
// with status 1 when a result differs from the one worked out by hand.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "re2/filtered_re2.h"
#include "re2/re2.h"
#include "re2/set.h"

static int failures;

static void expect(const char *what, const std::string &found, const char *wanted)
{
    std::printf("%s: %s\n", what, found.c_str());
    failures += found != wanted;
}

static std::string join(std::vector<int> numbers)
{
    std::sort(numbers.begin(), numbers.end());
    std::string text;
    for (int number : numbers)
        text += std::to_string(number);
    return text;
}

static void capture()
{
    static const char *const cases[][3] = {
        {"^(\\d+)-", "2024-05", "2024"},
        {"(a|ab)(?:c|bcd)", "xabcd", "a"},
        {"(?i)(straße)", "STRAßE", "STRAßE"},
        {"(\\p{Greek}+)", "abc αβγ def", "αβγ"},
        {"<(.+?)>", "<a><b>", "a"},
        {"\\b([[:upper:]]\\w{2,4})\\b", "an Ox and Zebra", "Zebra"},
        {"(?m)^(b.*)$", "a\nbc\nd", "bc"},
        {"(foo|foobar|fox)$", "a foobar", "foobar"},
        {"(x{3})", "xx xx", ""},
    };
    // A long text takes the NFA where a short one takes the backtracker.
    for (const std::string &padding : {std::string(), std::string(300000, ' ')})
        for (const auto &test : cases) {
            std::string found;
            std::string pattern = test[0], text = test[1];
            if (!padding.empty()) {
                pattern += "\\s*";
                text += pattern.find('$') == std::string::npos ? padding : "";
            }
            RE2::PartialMatch(text, pattern, &found);
            expect(test[0], found, test[2]);
        }
}

static void convert_and_rewrite()
{
    int decimal = 0;
    unsigned long hex = 0;
    double real = 0;
    RE2::FullMatch("-12 ff 2.5", "(\\S+) (\\S+) (\\S+)", &decimal, RE2::Hex(&hex), &real);
    expect("numbers", std::to_string(int(decimal * real) + int(hex)), "225");

    std::string text = "ann@one bob@two";
    RE2::GlobalReplace(&text, "(\\w+)@(\\w+)", "\\2!\\1");
    expect("replace", text, "one!ann two!bob");
    expect("quote", RE2::QuoteMeta("1.5*x"), "1\\.5\\*x");
    expect("error", RE2("a(b", RE2::Quiet).error(), "missing ): a(b");
    expect("name", RE2("(a)(?P<last>b)").CapturingGroupNames().at(2), "last");

    std::string low, high;
    RE2("ab[c-e]").PossibleMatchRange(&low, &high, 10);
    expect("range", low + high, "abcabe");
}

static void match_many()
{
    RE2::Set set(RE2::DefaultOptions, RE2::UNANCHORED);
    re2::FilteredRE2 filter;
    for (const char *pattern : {"hello.*world", "abc\\d+", "(cat|dog)s"}) {
        int index;
        set.Add(pattern, nullptr);
        filter.Add(pattern, RE2::DefaultOptions, &index);
    }
    std::vector<std::string> atoms;
    set.Compile();
    filter.Compile(&atoms);

    const std::string text = "hello dogs of the world, abc";
    std::vector<int> present, matches;
    set.Match(text, &matches);
    expect("set", join(matches), "02");
    for (size_t i = 0; i < atoms.size(); i++)
        if (text.find(atoms[i]) != std::string::npos)
            present.push_back(int(i));
    filter.AllMatches(text, present, &matches);
    expect("filter", join(matches), "02");
}

int main()
{
    capture();
    convert_and_rewrite();
    match_many();
    std::printf("%d failures\n", failures);
    return failures != 0;
}
