// Turns a text into an XML document with TinyXML-2, prints it, parses that and prints it again.
#include "words.h"

#include <string.h>
#include <tinyxml2.h>

using namespace tinyxml2;

int main(int argc, char **argv)
{
    FILE *input = open_argument(argc, argv);
    XMLDocument built;
    XMLElement *root = built.NewElement("text");
    built.InsertEndChild(root);
    XMLElement *block = root;
    for (Line line; read_line(input, &line);) {
        if (line.count == 0) {
            block = root->InsertNewChildElement("block");
            continue;
        }
        XMLElement *element = block->InsertNewChildElement("line");
        element->SetAttribute("first", line.words[0]);
        element->SetAttribute("last", line.words[line.count - 1]);
        for (int i = 0; i < line.count; i++)
            element->InsertNewChildElement("word")->SetText(line.words[i]);
    }

    XMLPrinter first, second;
    built.Print(&first);
    XMLDocument parsed;
    require(parsed.Parse(first.CStr()) == XML_SUCCESS, "cannot parse the document");
    parsed.Print(&second);
    require(strcmp(first.CStr(), second.CStr()) == 0, "the document changed");
    return fputs(second.CStr(), stdout) < 0;
}
