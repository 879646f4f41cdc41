#include "llvm/json_writer.h"

#include <llvm/Support/JSON.h>

#include <charconv>

using namespace llvm;

namespace
{

class FileStream final : public raw_ostream
{
public:
    explicit FileStream(FILE *destination) : file(destination)
    {
        const size_t buffer_bytes = 65536;
        SetBufferSize(buffer_bytes);
    }

private:
    void write_impl(const char *bytes, size_t size) override
    {
        written += fwrite(bytes, 1, size, file);
    }

    uint64_t current_pos() const override
    {
        return written;
    }

    FILE *file;
    uint64_t written = 0;
};

struct Container {
    bool is_object;
    bool is_field;
};

} // namespace

struct BridgeJson {
    FileStream stream;
    json::OStream writer{stream, /*IndentSize=*/2};
    SmallVector<Container> open;

    explicit BridgeJson(FILE *file) : stream(file)
    {
    }

    template <typename Write> void add(const char *key, Write write)
    {
        if (key)
            writer.attributeBegin(key);
        write();
        if (key)
            writer.attributeEnd();
    }

    void begin(const char *key, bool is_object)
    {
        if (key)
            writer.attributeBegin(key);
        if (is_object)
            writer.objectBegin();
        else
            writer.arrayBegin();
        open.push_back({is_object, key != nullptr});
    }
};

BridgeJson *bridge_json_create(FILE *stream)
{
    return new BridgeJson(stream);
}

void bridge_json_destroy(BridgeJson *json)
{
    json->stream << '\n';
    json->stream.flush();
    delete json;
}

void bridge_json_open_object(BridgeJson *json, const char *key)
{
    json->begin(key, true);
}

void bridge_json_open_array(BridgeJson *json, const char *key)
{
    json->begin(key, false);
}

void bridge_json_close(BridgeJson *json)
{
    const Container container = json->open.pop_back_val();
    if (container.is_object)
        json->writer.objectEnd();
    else
        json->writer.arrayEnd();
    if (container.is_field)
        json->writer.attributeEnd();
}

static json::Value text_value(const char *text)
{
    if (!text)
        return nullptr;
    return json::isUTF8(text) ? json::Value(text) : json::Value(json::fixUTF8(text));
}

void bridge_json_text(BridgeJson *json, const char *key, const char *text)
{
    json->add(key, [&] { json->writer.value(text_value(text)); });
}

/* The fewest digits that read back as the same number, and several times faster than printf. */
void bridge_json_real(BridgeJson *json, const char *key, double number)
{
    char digits[32];
    const char *end =
        std::to_chars(digits, std::end(digits), number, std::chars_format::general).ptr;
    json->add(key,
              [&] { json->writer.rawValue(StringRef(digits, static_cast<size_t>(end - digits))); });
}

void bridge_json_integer(BridgeJson *json, const char *key, int64_t number)
{
    json->add(key, [&] { json->writer.value(number); });
}

void bridge_json_boolean(BridgeJson *json, const char *key, bool truth)
{
    json->add(key, [&] { json->writer.value(truth); });
}
