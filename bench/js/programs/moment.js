// Formats, parses and compares 1,500 dates.
// expect: moment 115149 d547f43f
(function (moment) {
  var start = moment.utc("2000-01-01T00:00:00Z"), format = "dddd, MMMM Do YYYY, h:mm:ss a";
  for (var i = 0; i < 1500; i++) {
    var date = start.clone().add(Input.below(20000), "days").add(Input.below(86400), "seconds");
    var text = date.format(format);
    if (!moment.utc(text, format, true).isSame(date)) throw new Error("round trip differs");
    Output.add(text + date.from(start) + date.isoWeek() + date.diff(start, "months") +
      date.endOf("quarter").toISOString());
  }
  Output.report("moment");
})(module.exports);
