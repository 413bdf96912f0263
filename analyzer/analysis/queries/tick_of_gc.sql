-- When the collection :number happened.
SELECT tick FROM gcs WHERE id = coalesce(:number, 1);
