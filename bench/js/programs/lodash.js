// Clones, compares, groups, sorts and merges 4,000 records, and fills a template with them.
// expect: lodash 111877 45c5d463
(function (_) {
  var rows = _.times(4000, function (i) {
    return {
      id: i,
      name: Input.words(3),
      score: Input.below(1000),
      tags: Input.words(3).split(" "),
      at: { x: Input.below(50), y: Input.below(50) }
    };
  });
  function totalScore(group) { return _.sumBy(group, "score"); }
  function camelName(row) { return _.camelCase(row.name); }
  for (var i = 0; i < 3; i++) {
    var copy = _.cloneDeep(rows);
    Output.add(_.isEqual(copy, rows));
    Output.add(JSON.stringify(_(copy).groupBy("tags[" + i + "]").mapValues(totalScore).value()));
    Output.add(_(copy).orderBy(["at.x", "name"], ["desc", "asc"]).uniqBy("score").map("id").join());
    Output.add(_.uniq(_.map(copy, camelName)).length);
    Output.add(JSON.stringify(_.merge.apply(_, [{}].concat(_.take(copy, 500)))));
  }
  var list = _.template("<% rows.forEach(function (r) { %><li><%- r.name %></li><% }) %>");
  Output.add(list({ rows: rows }));
  Output.report("lodash");
})(module.exports);
