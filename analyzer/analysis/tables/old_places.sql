-- `diff` fills this from the other trace's new_places. Left alone, a trace is compared with itself.
SELECT * FROM new_places;
