-- The threads without their names, into which programs put paths, hosts and users.
SELECT id, 'thread-' || id AS name FROM main.threads;
