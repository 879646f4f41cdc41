// Turns a text into a JSON value with JsonCpp, prints it, and parses that back.
#include "words.h"

#include <json/json.h>

int main(int argc, char **argv)
{
    FILE *input = open_argument(argc, argv);
    Json::Value built;
    for (Line line; read_line(input, &line);) {
        Json::Value record;
        record["indent"] = line.indent;
        for (int i = 0; i < line.count; i++) {
            record["words"].append(line.words[i]);
            Json::Value &count = built["counts"][line.words[i]];
            count = count.asInt() + 1;
        }
        built["lines"].append(std::move(record));
    }

    std::string text = Json::FastWriter().write(built);
    Json::Value parsed;
    require(Json::Reader().parse(text, parsed), "cannot parse the document");
    require(parsed == built, "the document changed");
    return fputs(text.c_str(), stdout) < 0;
}
