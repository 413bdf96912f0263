-- What may keep the recording from standing for a run in another heap.
SELECT EXISTS (SELECT * FROM occupancy WHERE moment = 'out_of_memory') AS ran_out,
       EXISTS (SELECT * FROM classes WHERE name = 'java.lang.Object' AND header_size = 8) AS has_compact_headers,
       EXISTS (SELECT * FROM classes WHERE name = 'java.lang.Object[]' AND element_size = 4) AS has_compressed_references;
