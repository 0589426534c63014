// env: TZ=America/New_York
const utc = (...fields) => new Date(...fields).toISOString();
// A skipped time and a repeated one both take the offset from before the change.
print(utc(2024, 2, 10, 2, 30), utc(2024, 10, 3, 1, 30)); // expect: 2024-03-10T07:30:00.000Z 2024-11-03T05:30:00.000Z
// The rules of the time apply: older ones, local mean time, and today's for the far future.
print(utc(2006, 2, 20, 12), utc(1800, 0, 1), utc(2500, 6, 1)); // expect: 2006-03-20T17:00:00.000Z 1800-01-01T04:56:02.000Z 2500-07-01T04:00:00.000Z
print(new Date(2024, 2, 11) - new Date(2024, 2, 10)); // expect: 82800000
