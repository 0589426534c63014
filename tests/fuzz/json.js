// Judges JSON.parse and JSON.stringify on one text, by means that share no code with them.
// The script's value is the judge, which throws if they are wrong.
"use strict";

const TOKEN =
    /[ \t\n\r]+|"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|[[\]{},:]/gy;
const ESCAPES = { '"': '"', "\\": "\\", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t" };

// Returns an expression with the text's value, or undefined if the text is no JSON.
function toExpression(text) {
    const pieces = text.match(TOKEN) ?? [];
    if (pieces.join("") !== text) return undefined;
    const tokens = pieces.filter((piece) => piece.trim());
    let form = tokens.map((t) => (t[0] === '"' ? "s" : "[]{},:".includes(t) ? t : "v")).join("");
    for (let last; form !== last; ) {
        last = form;
        form = form.replace(/\[(?:[sv](?:,[sv])*)?\]|\{(?:s:[sv](?:,s:[sv])*)?\}/g, "v");
    }
    if (form !== "s" && form !== "v") return undefined;
    // Computed keys, so that __proto__ is one like any other.
    return `(${tokens.map((token, i) => (tokens[i + 1] === ":" ? `[${token}]` : token)).join("")})`;
}

function quote(text) {
    const escape = (unit) => ESCAPES[unit] ?? "u" + unit.charCodeAt().toString(16).padStart(4, "0");
    return `"${text.replace(/["\\\0-\x1f\ud800-\udfff]/gu, (unit) => "\\" + escape(unit))}"`;
}

function write(value, gap, indent) {
    if (typeof value === "string") return quote(value);
    if (typeof value === "number") return isFinite(value) ? String(value) : "null";
    if (value === null || typeof value === "boolean") return String(value);
    const inner = indent + gap;
    const isArray = Array.isArray(value);
    const items = Object.keys(value).map(
        (key) => (isArray ? "" : quote(key) + (gap ? ": " : ":")) + write(value[key], gap, inner));
    const body = items.length ? inner + items.join("," + inner) + indent : "";
    return isArray ? `[${body}]` : `{${body}}`;
}

function isSame(left, right) {
    if (typeof left !== "object" || !left || !right) return Object.is(left, right);
    const keys = Reflect.ownKeys(left), others = Reflect.ownKeys(right);
    return Object.getPrototypeOf(left) === Object.getPrototypeOf(right) &&
        keys.length === others.length &&
        keys.every((key, i) => key === others[i] && isSame(left[key], right[key]));
}

function check(holds, what) {
    if (!holds) throw new Error(`not so: ${what}`);
}

function judge(text) {
    const expression = toExpression(text);
    let value;
    try {
        value = JSON.parse(text);
    } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        check(!expression, "what is JSON is accepted");
        check(/position (\d+)/.exec(error.message)[1] <= text.length, "the error lies in the text");
        return;
    }
    check(expression, "what is no JSON is refused");
    check(isSame(value, eval(expression)), "the value is that of the same expression");
    check(isSame(value, JSON.parse(text, (key, item) => item)), "a reviver can change nothing");
    const plain = JSON.stringify(value);
    check(plain === write(value, "", ""), "the plain text is right");
    const spaced = JSON.stringify(value, (key, item) => item, 1);
    check(spaced === write(value, " ", "\n"), "the indented text is right");
    check(JSON.stringify(JSON.parse(spaced)) === plain, "the value survives a round trip");
}

(text) => {
    // U+FFFD, from an invalid byte, stands for a lone surrogate.
    text = text.replaceAll("\ufffd", "\ud83d");
    try {
        judge(text);
    } catch (error) {
        const mayBeTooDeep = text.split(/[[{]/).length > 100;
        if (!(error instanceof RangeError && mayBeTooDeep)) throw error;
    }
    const quoted = JSON.stringify(text);
    check(quoted === quote(text) && JSON.parse(quoted) === text, "any string survives");
};
