-- Indexes, joins, sorts and updates the table words(line, position, word).
CREATE INDEX by_place ON words(line, position);
CREATE TABLE counts(word TEXT PRIMARY KEY, uses INTEGER, first_line INTEGER);
INSERT INTO counts SELECT lower(word), count(*), min(line) FROM words GROUP BY 1;
SELECT word, uses FROM counts ORDER BY uses DESC, word LIMIT 50;

SELECT a.word, b.word, count(*) FROM words a
  JOIN words b ON b.line = a.line AND b.position = a.position + 1
  GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 50;
SELECT length(word), count(*), round(avg(position), 3) FROM words
  WHERE word LIKE '%e%' GROUP BY 1 ORDER BY 1;
SELECT word, sum(uses) OVER (ORDER BY first_line, word ROWS 9 PRECEDING) FROM counts
  ORDER BY 2 DESC, 1 LIMIT 20;

UPDATE words SET word = upper(word) WHERE line % 3 = 0;
DELETE FROM words WHERE lower(word) IN (SELECT word FROM counts WHERE uses < 10);
SELECT count(*), count(DISTINCT word), sum(line * position) FROM words;
