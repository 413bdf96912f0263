-- The objects that were due for finalization, at the census that found most, if that was 1 MiB.
SELECT * FROM holder_facts WHERE root_kind = 'finalizer' AND path = holder AND peak_bytes >= 1024 * 1024;
