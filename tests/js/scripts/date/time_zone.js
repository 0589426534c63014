// env: TZ=CET-1CEST,M3.5.0,M10.5.0/3
const summer = new Date(2024, 6, 1, 12);
print(summer.getTimezoneOffset(), summer.getUTCHours()); // expect: -120 10
print(String(summer)); // expect: Mon Jul 01 2024 12:00:00 GMT+0200 (CEST)
print(summer.toLocaleString()); // expect: 7/1/2024, 12:00:00 PM
summer.setMonth(0);
print(summer.toISOString()); // expect: 2024-01-01T11:00:00.000Z

// Half past two is skipped on the first of these days, and repeated on the second.
print(new Date(2024, 2, 31, 2, 30).toISOString(), new Date(2024, 9, 27, 2, 30).toISOString());
// expect: 2024-03-31T01:30:00.000Z 2024-10-27T00:30:00.000Z

// A date alone is in UTC, and a date with a time is local.
print(new Date("2024-01-01").getHours(), new Date("2024-01-01T00:00").getHours()); // expect: 1 0
