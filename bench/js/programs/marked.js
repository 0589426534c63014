// Turns 25 Markdown pages into HTML.
// expect: marked 264427 8d42e631
(function (marked) {
  var words = Input.words;

  function section(i) {
    return `## ${words(3)}

${words(20)} **${words(2)}** and *${words(1)}* \`a<b\` [${words(2)}](/p/${i}) ~~${words(1)}~~

- ${words(4)}
  1. ${words(3)}
- [x] ${words(5)}

> ${words(9)}

\`\`\`c
int x = ${i};
\`\`\`

| a | b |
|---|--:|
| ${words(2)} | ${i} |

`;
  }

  for (var page = 0; page < 25; page++) {
    var text = "";
    for (var i = 0; i < 15; i++) text += section(i);
    Output.add(marked.parse(text));
  }
  Output.report("marked");
})(module.exports);
