/* Writes a text as a YAML document, parses that with LibYAML, and prints the scalars. */
#include "words.h"

#include <yaml.h>

/* Returns the number of scalars. */
static long write_document(FILE *input, FILE *document)
{
    long scalars = 0;
    for (Line line; read_line(input, &line); scalars += 3 + line.count) {
        fputs(line.indent ? "- kind: inner line\n" : "- kind: \"outer\\tline\"\n", document);
        fputs("  words: [", document);
        for (int i = 0; i < line.count; i++) {
            putc_unlocked('\'', document);
            for (const char *letter = line.words[i]; *letter; letter++)
                putc_unlocked(*letter == '\'' ? '"' : *letter, document);
            fputs("', ", document);
        }
        fputs("]\n", document);
    }
    return scalars;
}

int main(int argc, char **argv)
{
    char *text;
    size_t size_bytes;
    FILE *document = open_memstream(&text, &size_bytes);
    require(document != NULL, "out of memory");
    long missing = write_document(open_argument(argc, argv), document);
    fclose(document);

    yaml_parser_t parser;
    require(yaml_parser_initialize(&parser), "cannot create the parser");
    yaml_parser_set_input_string(&parser, (unsigned char *)text, size_bytes);
    for (int more = 1; more;) {
        yaml_event_t event;
        require(yaml_parser_parse(&parser, &event), "cannot parse the document");
        if (event.type == YAML_SCALAR_EVENT) {
            puts((char *)event.data.scalar.value);
            missing--;
        }
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    require(missing == 0, "the number of scalars changed");
    yaml_parser_delete(&parser);
    return 0;
}
