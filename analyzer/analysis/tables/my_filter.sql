-- What the options ask for, in one row. A pattern is NULL if it is not given.
-- In a pattern only '*' is special, since brackets are part of array class names. A class or a method matches by its
-- whole name, or by all that follows a '.' or '$' in it, so test it as: '.' || name GLOB class_glob.
SELECT '*[.$]' || replace(replace(:class, '[', '[[]'), '?', '[?]') AS class_glob,
       '*[.$]' || replace(replace(:method, '[', '[[]'), '?', '[?]') AS method_glob,
       replace(replace(:thread, '[', '[[]'), '?', '[?]') AS thread_glob,
       '*[.$]' || replace(replace(:under, '[', '[[]'), '?', '[?]') AS under_glob,
       :thread AS thread,
       coalesce(:has_mine, 0) AS has_mine,
       coalesce(:class, :method, :thread, :under) IS NOT NULL AS has_patterns,
       coalesce(:first_tick, 0) AS first_tick,
       coalesce(:last_tick, 9223372036854775807) AS last_tick,
       coalesce(:first_tick > 0 OR :last_tick < 9223372036854775807, 0) AS has_ticks,
       coalesce(:unfolded, 0) AS unfolded;
