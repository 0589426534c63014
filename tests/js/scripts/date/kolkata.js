// env: TZ=Asia/Kolkata
print(new Date(0).getTimezoneOffset(), new Date(0).toTimeString().slice(0, 17)); // expect: -330 05:30:00 GMT+0530
print(new Date(1943, 0, 1).toISOString(), Date.parse(String(new Date(1e12)))); // expect: 1942-12-31T17:30:00.000Z 1000000000000
