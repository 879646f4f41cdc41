// Prints the ratios of neighbouring 16-bit samples with double-conversion, and reads them back.
#include "words.h"

#include <double-conversion/double-conversion.h>

using namespace double_conversion;

int main(int argc, char **argv)
{
    FILE *input = open_argument(argc, argv);
    const DoubleToStringConverter &printer = DoubleToStringConverter::EcmaScriptConverter();
    StringToDoubleConverter reader(StringToDoubleConverter::NO_FLAGS, 0, 0, "Infinity", "NaN");
    for (short pair[2]; fread(pair, sizeof pair, 1, input) == 1;) {
        double ratio = pair[0] / (pair[1] + 0.3);
        char text[200];
        StringBuilder line(text, sizeof text);
        printer.ToShortest(ratio, &line);
        int used;
        require(reader.StringToDouble(text, line.position(), &used) == ratio, "a number changed");
        line.AddCharacter(' ');
        printer.ToFixed(ratio, 6, &line);
        line.AddCharacter(' ');
        printer.ToPrecision(ratio, 10, &line);
        puts(line.Finalize());
    }
    return 0;
}
