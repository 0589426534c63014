function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

const date = new Date("2020-01-02T15:04:05.678Z");
print(date.toUTCString(), "|", date.toDateString(), "|", JSON.stringify(date));
// expect: Thu, 02 Jan 2020 15:04:05 GMT | Thu Jan 02 2020 | "2020-01-02T15:04:05.678Z"
print(date.toLocaleDateString(), typeof (date + 1), date - 1);
// expect: 1/2/2020 string 1577977445677

const early = new Date(Date.UTC(-1, 0));
print(early.toISOString(), early.toUTCString());
// expect: -000001-01-01T00:00:00.000Z Fri, 01 Jan -0001 00:00:00 GMT

const invalid = new Date("soon");
print(String(invalid), invalid.toJSON(), failure(() => invalid.toISOString()));
// expect: Invalid Date null RangeError
print(failure(() => date[Symbol.toPrimitive]("text")), failure(() => Date.prototype.getTime()));
// expect: TypeError TypeError
