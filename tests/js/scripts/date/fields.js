print(Date.UTC(99), Date.UTC(2020, -1, 0, 25.9), Date.UTC(), Date.UTC(1e9));
// expect: 915148800000 1575162000000 NaN NaN
print(new Date(8.64e15).toISOString(), new Date(8.64e15 + 1).getTime(), 1 / new Date(-0.5));
// expect: +275760-09-13T00:00:00.000Z NaN Infinity

const date = new Date(-1);
print(date.getFullYear(), date.getYear(), date.getMonth(), date.getDay(), date.getMilliseconds());
// expect: 1969 69 11 3 999
date.setMonth(13, 30);
print(date.getMonth(), date.getDate()); // expect: 2 2
print(date.setHours(), date.setMinutes(1), date.setFullYear(2000), date.setYear(5));
// expect: NaN NaN 946684800000 -2051222400000

// The fields that are not given are read before the arguments are converted.
date.setHours({ valueOf: () => (date.setTime(NaN), 7) });
print(date.toJSON()); // expect: 1905-01-01T07:00:00.000Z
