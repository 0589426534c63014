/* console.table. The layout is a script, compiled when a table is drawn. */
#include "shell.h"

#include <utf8proc.h>

static const char source[] =
    "(data, columns, inspect, widthOf) => {\n"
    "  const show = value => inspect(value).replace(/\\s*\\n\\s*/g, ' ');\n"
    "  const entries = data instanceof Map ? Array.from(data, ([key, row]) => [show(key), row])\n"
    "    : Object.entries(data instanceof Set ? [...data] : data);\n"
    "  const rows = entries.map(([index, row]) =>\n"
    "    [index, new Map(Object(row) === row ? Object.entries(row) : [['Values', row]])]);\n"
    "  const names = Array.from(columns ?? new Set(rows.flatMap(([, row]) => [...row.keys()])),\n"
    "    String);\n"
    "  const lines = [['(index)', ...names], ...rows.map(([index, row]) =>\n"
    "    [index, ...names.map(name => row.has(name) ? show(row.get(name)) : '')])];\n"
    "  const widths = lines[0].map((_, i) =>\n"
    "    lines.reduce((most, line) => Math.max(most, widthOf(line[i])), 0));\n"
    "  const rule = ([left, middle, right]) =>\n"
    "    left + widths.map(width => '─'.repeat(width + 2)).join(middle) + right;\n"
    "  const [head, ...body] = lines.map(line =>\n"
    "    `│ ${line.map((cell, i) => cell + ' '.repeat(widths[i] - widthOf(cell))).join(' │ ')} "
    "│`);\n"
    "  return [rule('┌┬┐'), head, rule('├┼┤'), ...body, rule('└┴┘')].join('\\n');\n"
    "}";

static tn_js_value inspect(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_inspect(js, tn_js_argument(arguments, 0));
}

/* In a terminal's columns. */
static tn_js_value width_of(tn_js *js, const tn_js_arguments *arguments)
{
    const uint8_t *text = (const uint8_t *)tn_js_to_text(js, tn_js_argument(arguments, 0), NULL);
    if (!text)
        return TN_JS_EXCEPTION;
    int64_t width = 0;
    for (int32_t point; *text; width += utf8proc_charwidth(point))
        text += utf8proc_iterate(text, -1, &point);
    return tn_js_number((double)width);
}

tn_js_value draw_table(tn_js *js, tn_js_value rows, tn_js_value columns)
{
    tn_js_value arguments[] = {rows, columns, tn_js_new_function(js, "inspect", inspect, NULL),
                               tn_js_new_function(js, "widthOf", width_of, NULL)};
    tn_js_value draw = tn_js_eval(js, source, &(tn_js_source_options){.name = "<console.table>"});
    return tn_js_call(js, draw, TN_JS_UNDEFINED, 4, arguments);
}
