# Build records, round-trip them through JSON, and group them.
[range(60000) | {id: ., k: "g\(. % 1000)", v: [., . * 2, "s\(.)"], o: {a: (. % 7), b: "x"}}]
| tojson
| fromjson
| group_by(.k)
| map({k: .[0].k, n: length, s: (map(.v[1]) | add)})
| length, (map(.s) | add)
