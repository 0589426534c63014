// Octane does not check this test's result. Here, where the bodies are after the same 20 steps is
// checked, to fewer digits than the engines' trigonometry may differ in.
(function () {
  var world = MakeNewWorld(), sum = 0;
  for (var i = 0; i < 20; i++) world.Step(1 / 60, 10, 3);
  for (var body = world.GetBodyList(); body; body = body.GetNext()) {
    sum += Math.abs(body.GetPosition().x) + body.GetPosition().y;
  }
  if (sum.toFixed(4) !== "377.1161") throw new Error("the bodies' positions add up to " + sum);
})();
