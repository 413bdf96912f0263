-- Every space at that moment.
SELECT * FROM occupancy WHERE moment = 'out_of_memory';
