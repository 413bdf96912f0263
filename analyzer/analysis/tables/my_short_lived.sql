-- What was garbage before another 64 KiB had been allocated.
SELECT * FROM my_lifetimes WHERE bucket <= 16;
