// Compiles 80 templates, and renders 100 rows with each.
// expect: handlebars 608820 7eb3cb9a
(function (Handlebars) {
  Handlebars.registerHelper("upper", function (text) { return text.toUpperCase(); });
  Handlebars.registerPartial("tags", "{{#each tags}}<i>{{@index}}:{{this}}</i>{{/each}}");
  var rows = [];
  for (var i = 0; i < 100; i++) {
    rows.push({
      name: Input.words(2) + " <&>",
      on: !Input.below(3),
      tags: Input.words(3).split(" "),
      at: { x: i }
    });
  }
  for (i = 0; i < 80; i++) {
    var page = Handlebars.compile(
      "<h1>{{title}} " + Input.words(5) + "</h1>{{#each rows}}<li>" +
      "{{#if on}}{{upper name}}{{else}}{{{name}}} {{../title}}{{/if}}" +
      "{{#with at}}{{x}}{{/with}}{{> tags}}</li>{{/each}}");
    Output.add(page({ title: Input.words(2), rows: rows }));
  }
  Output.report("handlebars");
})(module.exports);
