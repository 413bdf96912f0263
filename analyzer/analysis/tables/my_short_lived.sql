-- What died young.
SELECT * FROM my_lifetimes WHERE bucket < (SELECT bit_length(short_limit) FROM young_limit);
