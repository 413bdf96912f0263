-- The revocations by site.
SELECT class, site, sum(events) FROM locks WHERE event = 'revoke' GROUP BY 1, 2;
