-- What a holder held at each census at which that changed.
SELECT time_ms, h.objects, h.bytes FROM holdings h JOIN censuses ON id = census_id WHERE holder_id = :holder_id;
