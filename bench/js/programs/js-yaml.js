// Writes six documents of 250 records, and reads them back.
// expect: js-yaml 423545 7b5b5a97
(function (yaml) {
  for (var round = 0; round < 6; round++) {
    var services = {};
    for (var i = 0; i < 250; i++) {
      services["service" + i] = {
        image: Input.words(1) + ":" + Input.below(9),
        on: !Input.below(2),
        load: Input.below(1000) / 8,
        ports: [Input.below(65536), Input.below(65536)],
        note: Input.words(20) + "\n" + Input.words(4),
        env: { A: null, B: "#" + Input.words(2) }
      };
    }
    var text = yaml.dump(services);
    if (JSON.stringify(yaml.load(text)) !== JSON.stringify(services)) {
      throw new Error("round trip differs");
    }
    Output.add(text);
  }
  Output.report("js-yaml");
})(module.exports);
