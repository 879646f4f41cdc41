-- Exercises the parser, planner, B-trees, journals and built-in functions.
-- The text after each "expect:" must be a line of the output.
PRAGMA foreign_keys = ON;
PRAGMA cache_size = 20;
CREATE TABLE number(n INTEGER PRIMARY KEY, word TEXT, square AS (n * n));
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 20000)
  INSERT INTO number(n, word) SELECT n, printf('w%05d', n * 7919 % 20000) FROM up;
CREATE UNIQUE INDEX by_word ON number(word);
ANALYZE;
-- expect: sums|20000|200010000|10000.5|w00000|w19999
SELECT 'sums', count(*), sum(n), avg(n), min(word), max(word) FROM number;
-- expect: primes|168
SELECT 'primes', count(*) FROM number a WHERE n BETWEEN 2 AND 1000 AND NOT EXISTS
  (SELECT 1 FROM number b WHERE b.n BETWEEN 2 AND 31 AND b.n < a.n AND a.n % b.n = 0);
-- expect: squares|141
SELECT 'squares', count(*) FROM number a JOIN number b ON b.n = a.square;
-- expect: window|4|10|3|2
SELECT 'window', n, sum(n) OVER w, lag(n) OVER w, ntile(2) OVER w FROM number WHERE n < 5
  WINDOW w AS (ORDER BY n);
-- expect: sets|3
SELECT 'sets', n FROM number WHERE n < 5 INTERSECT SELECT 'sets', n FROM number WHERE n > 2
  EXCEPT VALUES ('sets', 4);
-- expect: text|ABC|bc|a-c|3|6162|'it''s'|1|1
SELECT 'text', upper('abc'), substr('abc', 2), replace('abc', 'b', '-'), instr('abc', 'c'),
  hex('ab'), quote('it''s'), 'abc' LIKE 'A%', 'abc' GLOB '?[a-c]*';
-- expect: dates|2024-02-29|946684800|12:30:00
SELECT 'dates', date('2024-03-01', '-1 day'), unixepoch('2000-01-01'), time('12:00', '30 minutes');
-- expect: json|2|{"a":1,"b":[]}|6
SELECT 'json', '{"a":[1,2]}' ->> '$.a[1]', json_set('{"a":1}', '$.b', json_array()),
  (SELECT sum(value) FROM json_each('[1,2,3]'));

PRAGMA journal_mode = WAL;
CREATE TABLE note(n REFERENCES number ON DELETE CASCADE, uses DEFAULT 1, PRIMARY KEY(n))
  WITHOUT ROWID;
CREATE TABLE removed(n);
CREATE TRIGGER on_removal AFTER DELETE ON note BEGIN INSERT INTO removed VALUES (old.n); END;
CREATE VIEW reused AS SELECT n FROM note WHERE uses > 1;
INSERT INTO note(n) SELECT n FROM number WHERE n % 100 = 0;
INSERT INTO note(n) VALUES (100) ON CONFLICT DO UPDATE SET uses = uses + 1 RETURNING *;
BEGIN;
DELETE FROM number WHERE n > 10000;
SAVEPOINT undo;
UPDATE number SET word = word || zeroblob(300);
DELETE FROM note;
ROLLBACK TO undo;
COMMIT;
ALTER TABLE note RENAME COLUMN uses TO hits;
-- expect: changes|100|100|100
SELECT 'changes', (SELECT count(*) FROM note), (SELECT count(*) FROM removed), n FROM reused;
VACUUM;
-- expect: integrity|ok
SELECT 'integrity', * FROM pragma_integrity_check;

.schema
.dump note
.mode box
SELECT n % 7 AS day, count(hits), total(square), max(word) FROM number LEFT JOIN note USING (n)
  GROUP BY 1 ORDER BY 3 DESC;
.mode json
SELECT * FROM number WHERE word IN ('w07919', 'w15838') OR n = 9 ORDER BY word;
.mode csv
EXPLAIN QUERY PLAN SELECT * FROM number NATURAL JOIN note WHERE word > 'w1';
.sha3sum
