-- Fill a table with JSON text, index it, and aggregate strings over it.
CREATE TABLE t(id INTEGER PRIMARY KEY, k TEXT, j TEXT);

WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 150000)
INSERT INTO t
SELECT i,
       printf('k%d', i * 7919 % 5003),
       json_object('a', i, 'b', json_array(i, hex(i), printf('%.*c', i % 200, 'x')))
FROM c;

CREATE INDEX tk ON t(k);

SELECT count(*), sum(length(g))
FROM (SELECT group_concat(upper(json_extract(j, '$.b[2]')) || replace(k, 'k', 'key')) g
      FROM t GROUP BY k);
