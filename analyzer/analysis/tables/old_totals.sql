-- `diff` fills this from the other trace's new_totals. Left alone, a trace is compared with itself.
SELECT * FROM new_totals;
