// env: TZ=Australia/Lord_Howe
// Its clocks change by half an hour.
print(new Date(2024, 0).getTimezoneOffset(), new Date(2024, 6).getTimezoneOffset()); // expect: -660 -630
print(new Date(2024, 9, 6, 2, 15).getMinutes(), new Date(2024, 3, 7, 1, 45).toISOString()); // expect: 45 2024-04-06T14:45:00.000Z
