#include "text/double_conversion.h"

#include <double-conversion/double-to-string.h>
#include <double-conversion/strtod.h>

using double_conversion::DoubleToStringConverter;

size_t js_double_to_text(double value, js_notation notation, int digits, char *buffer, int size)
{
    const DoubleToStringConverter &converter = DoubleToStringConverter::EcmaScriptConverter();
    double_conversion::StringBuilder text(buffer, size);
    switch (notation) {
    case JS_NOTATION_SHORTEST:
        converter.ToShortest(value, &text);
        break;
    case JS_NOTATION_FIXED:
        converter.ToFixed(value, digits, &text);
        break;
    case JS_NOTATION_EXPONENTIAL:
        converter.ToExponential(value, digits, &text);
        break;
    case JS_NOTATION_PRECISION:
        converter.ToPrecision(value, digits, &text);
        break;
    }
    auto length = static_cast<size_t>(text.position());
    text.Finalize();
    return length;
}

double js_double_from_digits(const char *digits, int count, int exponent)
{
    return double_conversion::Strtod({digits, count}, exponent);
}
