// Parses the input with TinyXML-2, copies and edits the document, and prints the copy.
#include "firmware.h"

#include <tinyxml2.h>

using namespace tinyxml2;

void *operator new(size_t size)
{
    void *memory = malloc(size ? size : 1);
    firmware_require(memory != nullptr, "out of memory");
    return memory;
}

void *operator new[](size_t size)
{
    return operator new(size);
}

void operator delete(void *memory) noexcept
{
    free(memory);
}

void operator delete[](void *memory) noexcept
{
    free(memory);
}

void operator delete(void *memory, size_t) noexcept
{
    free(memory);
}

extern "C" void __cxa_pure_virtual()
{
    firmware_require(false, "a pure virtual call");
}

// Gives each element the number of elements in it, and removes the empty ones.
static void annotate(XMLElement *element)
{
    unsigned count = 1;
    for (XMLElement *child = element->FirstChildElement(), *next; child; child = next) {
        next = child->NextSiblingElement();
        annotate(child);
        count += child->UnsignedAttribute("count");
        if (child->NoChildren())
            element->DeleteChild(child);
    }
    element->SetAttribute("count", count);
}

static void add_summary(XMLElement *root, size_t size)
{
    XMLElement *summary = root->InsertNewChildElement("summary");
    summary->InsertNewComment("added");
    summary->SetAttribute("bits", -8 * static_cast<int64_t>(size));
    summary->SetAttribute("density", size / root->DoubleAttribute("count"));
    summary->SetText(true);
    firmware_require(summary->BoolText() &&
                         summary->Int64Attribute("bits") == -8 * static_cast<int64_t>(size),
                     "a value changed");
}

void firmware_run(char *input, size_t size)
{
    XMLDocument document(true, COLLAPSE_WHITESPACE), copy;
    firmware_require(document.Parse(input, size) == XML_SUCCESS, document.ErrorStr());
    document.DeepCopy(&copy);
    annotate(copy.RootElement());
    add_summary(copy.RootElement(), size);

    XMLPrinter printer;
    copy.Print(&printer);
    firmware_require(document.Parse(printer.CStr(), size / 2) != XML_SUCCESS,
                     "half a document was accepted");
    printer.PushComment(document.ErrorStr());
    firmware_write(printer.CStr(), printer.CStrSize() - 1);
}
