-- Direct memory over the run.
SELECT tick, direct FROM occupancy;
